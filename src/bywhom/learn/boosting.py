"""LightGBM, whose wheels count on the system for OpenMP. Import it from here."""

from bywhom.errors import ModelError

try:
    import lightgbm
except OSError as error:
    raise ModelError(
        "LightGBM cannot be loaded, most likely because the system has no OpenMP library. "
        "On macOS, run `brew install libomp`; on Linux, install libgomp1 or libgomp; on Windows, "
        f"install Microsoft's Visual C++ Redistributable. The system said: {error}"
    ) from error

__all__ = ["lightgbm"]
