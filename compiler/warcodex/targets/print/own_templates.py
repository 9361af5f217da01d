"""Fills in the GM's own templates, in a sandbox, and says where one goes wrong."""

from collections.abc import Mapping
from traceback import extract_tb

from jinja2 import ChoiceLoader, FunctionLoader, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from warcodex.diagnostics import SourceError, Span, fault
from warcodex.model.printing import Template
from warcodex.targets.pages import OUR_TEMPLATES, new_environment

# What a GM writes to extend one of ours, as in `warcodex/sheet.html.j2`.
_OURS = "warcodex/"


class OwnTemplates:
    def __init__(self, templates: Mapping[str, Template]) -> None:
        self.templates = templates
        loader = ChoiceLoader([FunctionLoader(self._source), OUR_TEMPLATES])
        self.environment = new_environment(ImmutableSandboxedEnvironment, loader)

    def render(self, name: str, context: Mapping[str, object]) -> str:
        try:
            html = self.environment.get_template(name).render(context)
        # A template is a program, and can fail in any way that Python can.
        except Exception as error:
            raise self._fault(error, self.templates[name]) from None
        if "</head>" not in html:
            help = f'Start it with {{% extends "{_OURS}{name}" %}}, or write a whole HTML page.'
            span = Span(self.templates[name].file)
            raise fault("template", "This template makes a page with no `</head>`.", span, help)
        return html

    def _source(self, name: str) -> tuple[str, str | None, None] | None:
        if name in self.templates:
            return self.templates[name].text, self.templates[name].file, None
        if name.startswith(_OURS):
            path = f"print/templates/{name.removeprefix(_OURS)}"
            return OUR_TEMPLATES.get_source(self.environment, path)[0], None, None
        return None

    def _fault(self, error: Exception, outermost: Template) -> SourceError:
        """Jinja puts each template's file and line in the traceback. The GM's last is at fault."""
        by_file = {template.file: template for template in self.templates.values()}
        template, line = outermost, 1
        for frame in extract_tb(error.__traceback__):
            if frame.filename in by_file:
                template, line = by_file[frame.filename], frame.lineno or 1
        lines = tuple(template.text.split("\n"))
        span = Span(template.file, line, 1, len("".join(lines[line - 1 : line])), lines)
        message = f"This template cannot be filled in: {_reason(error).rstrip('.')}."
        return fault("template", message, span, "docs/printing.md lists what a template can use.")


def _reason(error: Exception) -> str:
    match error:
        case TemplateSyntaxError():
            return error.message or "it cannot be read"
        case TemplateNotFound():
            return f"there is no template `{error.name}`"
        case RecursionError():
            return "it includes or extends itself"
    return str(error) or type(error).__name__
