"""All that the importers need of the rest of the compiler: see `importers.importer.Rules`."""

from warcodex.model.values import Unit
from warcodex.project.project import Project
from warcodex.source.documents import UnitFile
from warcodex.source.nodes import Block, Scalar
from warcodex.source.tree import MemoryTree


class BundledRules:
    def __init__(self) -> None:
        self.library = Project({}).library

    def system_ids(self) -> list[str]:
        return self.library.system_ids()

    def field_names(self, system: str, kind: str) -> list[str]:
        fields = self.library.system(Scalar(system)).kinds[kind].fields.values()
        return [field.name for field in fields if field.role != "state"]

    def unit(self, system: str, kind: str, fields: Block) -> Unit:
        return self.library.unit(
            UnitFile("", Scalar(system), Scalar(kind), fields, MemoryTree() / kind)
        )
