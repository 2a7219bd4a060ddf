"""Strings that may be somebody's address or secret. They are never learnt from or saved."""

import regex

_PRIVATE = regex.compile(
    r"""
    \w@[\w-]+[.:]\w | (?<!\w)@\w                 # an e-mail address, a login or a handle
    | :// | \w\w\.[a-z]{2} | \w\.[a-z]{3}        # a URL, a host or a file
    | [/\\]\w*[/\\] | \w[=_]+\w | \?\w+=            # a path, a setting or an identifier
    | (\d\D{0,2}){5} | (\d\.){3}\d                # a long number, or an IP address
    | (?=[^\W_]{8})(\p{L}+\d|\d+\p{L}+\d)          # letters mixed with digits
    | (?=[^\W_]{12})\d+\p{L}*\p{Lu}
    | \p{Ll}\p{Lu}(\p{L}*?\p{Ll}\p{Lu}){2}         # letters in random case
    | \p{Lu}{3}\p{Ll}+\p{Lu}{2} | [A-Z]{24} | [a-f]{16}
    | (\w+[-+]){2}(?=[A-Za-z\d]{14}) | \w==?$       # a key in parts, or in Base64
    """,
    regex.VERBOSE,
)


def is_private(chunk: str) -> bool:
    """Whether text between spaces holds an address, a key-like string or a long number."""
    return _PRIVATE.search(chunk) is not None
