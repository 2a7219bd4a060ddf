"""gensim is optional and slow to import, so its users import it late, after this check."""

from importlib.util import find_spec

from ..errors import MorphsegError


def require_gensim(job: str) -> None:
    if find_spec("gensim") is None:
        raise MorphsegError(f"{job} needs gensim. Install it with: pip install gensim")
