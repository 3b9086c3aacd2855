"""The device that sentence-transformers would choose, without importing it where that is plain."""

import sys
from importlib.metadata import version
from pathlib import Path

# What the drivers of Nvidia, AMD, Intel, WSL, Habana, Ascend, Neuron and Tegra put in /dev.
_DRIVERS = ("nvidia*", "kfd", "dri", "dxg", "accel", "davinci*", "neuron*", "nv*gpu")


def choose_device() -> str:
    """Return PyTorch's name for it, such as `cpu`, `cuda:0`, or `mps` for Apple's GPU."""
    if "torch" not in sys.modules and not _may_have_an_accelerator():
        return "cpu"
    from sentence_transformers.util import get_device_name

    return get_device_name()


def _may_have_an_accelerator() -> bool:
    if version("torch").endswith("+cpu"):
        return False
    if sys.platform == "linux":
        return any(any(Path("/dev").glob(driver)) for driver in _DRIVERS)
    return True
