"""gensim is optional and slow to import, so its users import it late, after this check."""

from importlib.util import find_spec

from ..errors import MorphsegError


def require_gensim(job: str) -> None:
    if find_spec("gensim") is None:
        raise MorphsegError(
            f"{job} needs gensim, which pip cannot build. conda-forge has it for Python 3.14:\n\n"
            "    micromamba create -n morphseg -c conda-forge python=3.14 gensim pip\n\n"
            "(conda takes the same arguments.) Install this plugin with that environment's pip. In "
            "a clone, `make train` does both in .venv, with no conda client.\n"
            "To learn from a text corpus without vectors or gensim, pass --no-vectors "
            "(skipgram=False in initialize)."
        )
