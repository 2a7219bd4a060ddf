"""The component's saved parts, as bytes or in a folder."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import srsly
from spacy import util

from ..errors import MorphsegError
from ..storage.folder import MODEL_FILE, PRIVATE_FILE, SETTINGS_FILE, read_private


@dataclass
class Saved:
    # `changed` holds each setting that was changed on the component, with the config's value first.
    settings: dict[str, Any] = field(default_factory=lambda: {"changed": {}})
    model: bytes | None = None  # Empty before training, and None if it was excluded.
    private: bytes = b""  # In a folder, the parts that no package may hold.
    config: dict[str, Any] = field(default_factory=dict)  # The component's, as it was saved.

    @property
    def identity(self) -> int:
        return self.settings.get("identity") or zlib.crc32(self.model or b"")

    @property
    def values(self) -> dict[str, Any]:
        """The settings at the time of saving, whatever `spacy.load` overrides."""
        return self.config | {name: pair[1] for name, pair in self.settings["changed"].items()}

    def to_bytes(self, exclude: Iterable[str]) -> bytes:
        getters: Any = {"settings": lambda: self.settings, "model": lambda: self.model}
        return util.to_bytes(getters, exclude)

    @classmethod
    def from_bytes(cls, content: bytes, exclude: Iterable[str]) -> Saved:
        saved = cls()
        with saved._checked("The morph_segmenter's data"):
            message = srsly.msgpack_loads(content)
            if not isinstance(message, dict):
                changed, model = message  # Format 1.
                message = {"settings": {"changed": changed}, "model": model}
            setters: Any = {name: partial(setattr, saved, name) for name in ("settings", "model")}
            util.from_dict(message, setters, exclude)
        return saved

    def to_disk(self, folder: Path, exclude: Iterable[str]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        writers: Any = {
            SETTINGS_FILE: lambda path: srsly.write_json(path, self.settings),
            MODEL_FILE: self._write_model,
        }
        util.to_disk(folder, writers, exclude)

    def _write_model(self, path: Path) -> None:
        path.write_bytes(self.model or b"")
        path.with_name(PRIVATE_FILE).write_bytes(self.private)

    @classmethod
    def from_disk(cls, folder: Path, exclude: Iterable[str]) -> Saved:
        saved = cls()
        readers = {
            SETTINGS_FILE: lambda path: setattr(saved, "settings", srsly.read_json(path)),
            MODEL_FILE: lambda path: setattr(saved, "model", path.read_bytes()),
        }
        with saved._checked(str(folder)):
            util.from_disk(folder, readers, exclude)
            saved.private = read_private(folder)
        if "identity" not in saved.settings and (path := folder.parent / "config.cfg").is_file():
            saved.config = util.load_config(path, interpolate=True)["components"].get(
                folder.name, {}
            )
        return saved

    @contextmanager
    def _checked(self, name: str) -> Iterator[None]:
        try:
            yield
            self.settings["changed"] = dict(self.settings["changed"])
            if self.settings.get("trained") and self.model == b"":
                raise ValueError("its model is empty")
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise MorphsegError(f"{name} is damaged ({error}). Copy or train it again.") from None
