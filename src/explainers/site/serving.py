"""Under `mkdocs serve`, run a stale script only when its page is wanted, and never show it stale.

After an edit to the library every script is stale. Only the page last looked at is run again. The
others are built from their old values, and a request for one waits for a build that has run it.
"""

import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.observers.polling import PollingObserver

from explainers.site.run.pool import Workers

_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 600


class Serving:
    def __init__(self) -> None:
        self.workers = Workers(resident=True)
        self._server: LiveReloadServer | None = None
        self._watching: set[Path] = set()
        self._looked_at: Path | None = None
        self._awaited: list[Path] = []
        self._scripts: dict[str, Path] = {}
        self._stale: set[Path] = set()
        self._is_building = False
        self._built = threading.Condition()
        self._folder = tempfile.TemporaryDirectory()

    def attach(self, server: LiveReloadServer, config: MkDocsConfig) -> None:
        self._server = server
        # MkDocs' own observer looks for edits only twice a second.
        watched = []
        for path in (config.docs_dir, config.config_file_path, *config.theme.dirs):
            with suppress(KeyError):
                server.unwatch(path)
                watched.append(Path(path))
        server.observer = PollingObserver(timeout=_POLL_SECONDS)
        self.watch([*watched, Path(self._folder.name)])

        def application(environ: dict[str, Any], start_response: Any) -> Any:
            path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
            if path.startswith("/livereload/"):  # Only a tab that is on show asks for this.
                self._note(unquote(urlsplit(environ.get("HTTP_REFERER", "")).path))
            elif script := self._note(path):
                self._wait_for(script)
            return server.serve_request(environ, start_response)

        server.set_app(application)

    def watch(self, paths: Iterable[Path]) -> None:
        for path in set(paths) - self._watching if self._server else ():
            assert self._server
            self._server.watch(str(path))
            self._watching.add(path)

    def begin_build(self) -> set[Path]:
        """Returns the scripts that must be fresh in it."""
        with self._built:
            self._is_building = True
            return {*self._awaited, *filter(None, [self._looked_at])}

    def end_build(
        self, scripts: dict[str, Path] | None = None, stale: set[Path] | None = None
    ) -> None:
        """`scripts` has the script behind each address. A failed build gives neither."""
        with self._built:
            self._scripts, self._stale = scripts or self._scripts, stale or set()
            self._is_building = False
            self._built.notify_all()

    def close(self) -> None:
        self.workers.close()
        self._folder.cleanup()

    def _note(self, path: str) -> Path | None:
        assert self._server
        script = self._scripts.get(
            path.removeprefix(self._server.mount_path).removesuffix("index.html")
        )
        self._looked_at = script or self._looked_at
        return script

    def _wait_for(self, script: Path) -> None:
        with self._built:
            self._awaited.append(script)
            self._built.wait_for(lambda: not self._is_building, _PATIENCE_SECONDS)
            if script in self._stale:
                with Path(self._folder.name, "wanted").open("a", encoding="utf-8") as trigger:
                    trigger.write(".")
                self._built.wait_for(lambda: script not in self._stale, _PATIENCE_SECONDS)
            self._awaited.remove(script)
