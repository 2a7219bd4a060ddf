"""Replace a pipeline's folder without ever putting the earlier one at risk."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import MorphsegError
from ..storage.backup import backup_of, restore_backup


def _components(folder: Path) -> dict[str, str] | None:
    """Each component's factory in the pipeline in a folder, or None if it holds no pipeline."""
    from spacy.util import load_config

    if not (folder / "meta.json").is_file() or not (folder / "vocab").is_dir():
        return None
    try:
        config = load_config(folder / "config.cfg")
        return {name: config["components"][name]["factory"] for name in config["nlp"]["pipeline"]}
    except OSError, ValueError, KeyError:
        return None


def segmenter_in(folder: Path) -> str | None:
    """The name of the segmenter in a folder's pipeline, if there is one."""
    from ..storage.folder import FACTORY

    components = _components(folder) or {}
    return next((name for name, factory in components.items() if factory == FACTORY), None)


def check_replaceable(output: Path, components: Iterable[str]) -> None:
    """Refuse, before the work starts, a place that these components must not replace."""
    output = output.resolve()
    restore_backup(output)
    empty = output.is_dir() and not any(output.iterdir())
    if empty or not output.exists():
        return
    if (present := _components(output)) is None:
        raise MorphsegError(f"{output} exists and is not a pipeline. Choose another output folder.")
    if lost := sorted(set(present).difference(components)):
        raise MorphsegError(
            f"{output} holds a pipeline whose {lost[0]} would be lost. Choose another output "
            "folder, or add to that pipeline with --base."
        )


@contextmanager
def sole_training(output: Path) -> Iterator[None]:
    """Each training starts from what the folder holds, so a second would undo the first."""
    from filelock import FileLock, Timeout

    output = output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    path = output.parent / f".{output.name}.lock"
    try:
        held = FileLock(path, blocking=False).acquire()
    except Timeout:
        raise MorphsegError(
            f"Another training is writing to {output}. Wait for it, or choose another folder."
        ) from None
    with held:
        try:
            _clear_staging(output)
            yield
        finally:
            with suppress(OSError):  # Windows deletes it on release.
                path.unlink()


def _clear_staging(output: Path) -> None:
    """Delete the folders in which killed runs were saving."""
    for folder in output.parent.iterdir():
        is_named = re.fullmatch(rf"\.{re.escape(output.name)}\.\w{{8}}", folder.name)
        if is_named and folder.is_dir() and {p.name for p in folder.iterdir()} <= {output.name}:
            shutil.rmtree(folder)


@contextmanager
def replacing(output: Path, components: Iterable[str]) -> Iterator[Path]:
    """A folder to write to. It becomes `output` only if the block succeeds."""
    check_replaceable(output, components)
    output = output.resolve()
    backup = backup_of(output)
    with tempfile.TemporaryDirectory(prefix=f".{output.name}.", dir=output.parent) as parent:
        staged = Path(parent, output.name)
        staged.mkdir()
        yield staged
        if output.exists():
            _keep_users_files(output, staged)
            shutil.rmtree(backup, ignore_errors=True)
            output.rename(backup)
        try:
            staged.rename(output)
        except BaseException:
            restore_backup(output)
            raise
    shutil.rmtree(backup, ignore_errors=True)


def _keep_users_files(old: Path, new: Path) -> None:
    """Copy whatever was not written anew, at any depth, and every permission."""
    for entry in old.iterdir() if old.is_dir() and new.is_dir() else ():
        if (new / entry.name).exists():
            _keep_users_files(entry, new / entry.name)
        elif entry.is_dir() and not entry.is_symlink():
            shutil.copytree(entry, new / entry.name, symlinks=True)
        else:
            shutil.copy2(entry, new / entry.name, follow_symlinks=False)
    shutil.copymode(old, new)
