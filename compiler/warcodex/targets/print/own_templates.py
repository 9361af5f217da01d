"""Fills in the GM's own templates, in a sandbox, and says where one goes wrong."""

from collections.abc import Mapping
from traceback import extract_tb

from jinja2 import TemplateNotFound, TemplateSyntaxError

from warcodex.diagnostics import SourceError, Span, fault
from warcodex.model.printing import Template
from warcodex.targets.pages import new_environment, our_template
from warcodex.targets.print.sandbox import Sandbox

# What a GM writes to extend one of ours, as in `warcodex/sheet.html.j2`.
_OURS = "warcodex/"


class OwnTemplates:
    def __init__(self, templates: Mapping[str, Template]) -> None:
        self.templates = templates
        self.environment = new_environment(Sandbox, self._source)
        self.environment.restrict()

    def render(self, name: str, context: Mapping[str, object], parts: int, pictures: int) -> str:
        try:
            html = self.environment.fill(name, context, parts, pictures)
        # A template is a program, and can fail in any way that Python can.
        except Exception as error:
            raise self._fault(error, self.templates[name]) from None
        if "</head>" not in html:
            help = f'Start it with {{% extends "{_OURS}{name}" %}}, or write a whole HTML page.'
            span = Span(self.templates[name].file)
            raise fault("template", "This template makes a page with no `</head>`.", span, help)
        return html

    def _source(self, name: str) -> tuple[str, str, None] | str | None:
        if name in self.templates:
            return self.templates[name].text, self.templates[name].file, None
        return our_template(name.replace(_OURS, "print/templates/", 1))

    def _fault(self, error: Exception, outermost: Template) -> SourceError:
        """Jinja puts each template's file and line in the traceback. The GM's last is at fault."""
        by_file = {template.file: template for template in self.templates.values()}
        template, line = outermost, 1
        for frame in extract_tb(error.__traceback__):
            if frame.filename in by_file:
                template, line = by_file[frame.filename], frame.lineno or 1
        message = f"This template cannot be filled in: {_reason(error).rstrip('.')}."
        help = "docs/layouts.md lists what a template can use."
        return fault("template", message, template.span(line), help)


def _reason(error: Exception) -> str:
    match error:
        case TemplateSyntaxError():
            return error.message or "it cannot be read"
        case TemplateNotFound():
            return f"there is no template `{error.name}`"
        case RecursionError():
            return "it includes or extends itself, or is nested too deeply"
    return str(error) or type(error).__name__
