"""Strings that may be somebody's address or secret. They are never learnt from or saved."""

import regex

_ADDRESS = regex.compile(
    r"""
    \w@[\w-]+[.:]\w                               # an e-mail address or a login
    | :// | \w\w\.[a-z]{2} | \w\.[a-z]{3}        # a URL, a host or a file
    | (\d\W{0,2}){5} | (\d\.){3}\d                # a long number, or an IP address
    """,
    regex.VERBOSE,
)
_KEY = regex.compile(
    r"""
    (?<!\w)@\w | (\d\D{0,2}){5}                   # a handle, or a number with letters
    | [/\\]\w*[/\\] | \w[=_]+\w | \?\w+=            # a path, a setting or an identifier
    | (?=[^\W_]{8})(\p{L}+\d|\d+\p{L}+\d)          # letters mixed with digits
    | (?=[^\W_]{12})\d+\p{L}*\p{Lu}
    | \p{Ll}\p{Lu}(\p{L}*?\p{Ll}\p{Lu}){2}         # letters in random case
    | \p{Lu}{3}\p{Ll}+\p{Lu}{2} | [A-Z]{24} | [a-f]{16}
    | (\w+[-+]){2}(?=[A-Za-z\d]{14}) | \w==?$       # a key in parts, or in Base64
    """,
    regex.VERBOSE,
)


def is_private(chunk: str, letters: str = "") -> bool:
    """Whether text between spaces holds an address, a key-like string or a long number.

    `letters` are the marks and digits that the language writes its words with.
    """
    plain = chunk.translate(dict.fromkeys(map(ord, letters), "a")) if letters else chunk
    return bool(_ADDRESS.search(chunk) or _KEY.search(plain))
