"""Prints the seconds from each edit of an army to its new sheet, in the campaign that is named."""

import json
import sys
import time
from pathlib import Path

from warcodex.disk.folder import Folder
from warcodex.studio.app import create_app


def main(folder: Path) -> None:
    (folder / "warcodex.yaml").touch()
    app = create_app(Folder(folder), access=None)
    client, seconds = app.test_client(), []
    client.get("/page/file/army-7.yaml")
    client.get("/part/sheet/army-7")
    for members in range(501, 511):
        version = app.config["WORKSPACE"].version("army-7.yaml")
        edit = {"file": "army-7.yaml", "path": '["members"]', "value": members, "version": version}
        start = time.perf_counter()
        client.post("/edit", data=edit)
        sheet = client.get("/part/sheet/army-7").text
        seconds.append(time.perf_counter() - start)
        assert f"{members} strong" in sheet
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
