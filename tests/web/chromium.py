"""Drives headless Chromium over its DevTools pipe, which needs no port and no other package."""
import fcntl
import json
import os
import select
import shutil
import subprocess
from pathlib import Path
from typing import Any

Message = dict[str, Any]

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--remote-debugging-pipe"]
PATIENCE_SECONDS = 120
KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}


class Chromium:
    """One tab of a browser with an empty profile."""

    def __init__(self, profile: Path) -> None:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        if not program:
            raise RuntimeError("This test needs chromium on the PATH.")
        its_input, self._commands = os.pipe()
        self._replies, its_output = os.pipe()

        def place_pipes() -> None:
            # Chromium reads descriptor 3 and writes 4. The pipes may have those numbers now, so they move first.
            moved = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            for number, end in enumerate(moved, start=3):
                os.dup2(end, number)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # Chromium refuses to start as root without it.
        self._process = subprocess.Popen([program, *FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"],
                                         preexec_fn=place_pipes, close_fds=False, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self._unread = b""
        self._last_id = 0
        self._session: Message = {}
        self.events: list[Message] = []
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", targetId=tab["targetId"], flatten=True)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.call(domain + ".enable")

    def close(self) -> None:
        self._session = {}
        self.call("Browser.close")
        self._process.wait(PATIENCE_SECONDS)

    def call(self, method: str, **params: Any) -> Message:
        self._last_id += 1
        command = {"id": self._last_id, "method": method, "params": params, **self._session}
        os.write(self._commands, json.dumps(command).encode() + b"\0")
        while (message := self._read()).get("id") != self._last_id:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return dict(message["result"])

    def open(self, page: Path, width: int, is_phone: bool = False) -> None:
        """Loads the file, and forgets the events before it."""
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=is_phone)
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.events_named("Page.loadEventFired"):
            self.events.append(self._read())

    def events_named(self, method: str) -> list[Message]:
        return [event["params"] for event in self.events if event.get("method") == method]

    def value_of(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script}: {reply['result']}")
        return reply["result"].get("value")

    def press(self, key: str) -> None:
        named = {"key": key, "code": key, "windowsVirtualKeyCode": KEY_CODES[key]}
        self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" if key == "Enter" else "", **named)
        self.call("Input.dispatchKeyEvent", type="keyUp", **named)

    def _read(self) -> Message:
        while b"\0" not in self._unread:
            is_ready = select.select([self._replies], [], [], PATIENCE_SECONDS)[0]
            more = os.read(self._replies, 1 << 16) if is_ready else b""
            if not more:
                self._process.kill()
                raise RuntimeError("Chromium stopped answering.")
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return dict(json.loads(message))
