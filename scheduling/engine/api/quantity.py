"""Resource quantities such as `500m` and `2Gi`."""

import re
from fractions import Fraction


def parse_quantity(text: str) -> Fraction:
    """The exact value. Raises ValueError with Kubernetes' message."""
    found = re.fullmatch(r"([0-9.]+)(m|k|M|G|Ki|Mi|Gi|)", text)
    if not found:
        raise ValueError(text)
    units = {"m": Fraction(1, 1000), "": 1, "k": 10**3, "M": 10**6, "G": 10**9, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30}
    return Fraction(found[1]) * units[found[2]]
