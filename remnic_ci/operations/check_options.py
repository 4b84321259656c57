from remnic_ci.operations.check import CheckOptions

__all__ = ["CheckOptions"]
