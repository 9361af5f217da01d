"""Reads the macros out of an import file for the VTT Enhancement Suite."""

import json

from warcodex.source.tree import SourceTree
from warcodex.verify.report import FileReport, read_text


class ImportFile:
    """The file of one unit or system. If it cannot be read, that is its one fault."""

    def __init__(self, folder: SourceTree, file: str) -> None:
        self.report = FileReport(file)
        self.is_read = False
        self._texts: dict[str, str] = {}
        with self.report.reading("the list of macros"):
            document = json.loads(read_text(folder, file))
            self.report.compare_fields("the list of macros", document, schema_version=2)
            for macro in (it["attributes"] for it in document["macros"]):
                # A macro has its unit's figures in it, which are not for players.
                if macro["visibleto"] != "" or macro["istokenaction"] is not False:
                    self.report.differs(f"{macro['name']} is not for the GM's bar alone")
                self._texts[macro["name"]] = str(macro["action"])
            self.is_read = True

    def text(self, name: str) -> str:
        return self._texts.get(name, "")
