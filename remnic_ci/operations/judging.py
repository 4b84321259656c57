from remnic_ci.operations.check import judge, output_folder

__all__ = ["judge", "output_folder"]
