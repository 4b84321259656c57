"""Terraform."""

from remnic_ci.codebase.ecosystem import Ecosystem, Spelling

# `aws` will do for the provider `hashicorp/aws`.
_NAMES = Spelling(optional_part=r"^[^/]+/(?=[^/]+$)")
ECOSYSTEM = Ecosystem("terraform", ("*.tf",), (".terraform.lock.hcl",), _NAMES, runtime="terraform")
