"""Where a pipeline waits during the two renames that replace it."""

from pathlib import Path


def backup_of(folder: Path) -> Path:
    folder = folder.resolve()
    return folder.parent / f".{folder.name}.previous"


def restore_backup(folder: Path) -> None:
    """A kill between the renames leaves only the backup. Put it back."""
    if not folder.exists() and backup_of(folder).exists():
        backup_of(folder).rename(folder.resolve())
