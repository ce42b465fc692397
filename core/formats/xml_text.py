"""Users' text in XML."""

import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(value: object) -> str:
    """`value` without the characters that XML cannot hold even when they are escaped."""
    return _NOT_IN_XML.sub("\ufffd", str(value))
