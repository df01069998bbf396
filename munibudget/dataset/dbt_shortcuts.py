"""Work that dbt does at each start or for each model, and whose result nothing here uses.

These reach into dbt and its libraries, in our own child process alone. None changes the SQL that
runs or a test's verdict: plain `dbt build` takes none of them, and gives the same tables.
"""

from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pickle import UnpicklingError
from typing import Any


def take_shortcuts() -> None:
    """Call this before dbt is imported."""
    _compile_serializers_on_first_use()
    _leave_defaults_out_of_schemas()
    _drop_debug_events()
    _keep_compiled_templates()
    _share_the_empty_result()
    _leave_flags_unsourced()
    _select_nodes_once()


def _module(name: str) -> Any:
    return import_module(name)


def _compile_serializers_on_first_use() -> None:
    """Importing dbt would compile them for hundreds of classes, of which a build uses few."""
    _module("mashumaro.config").BaseConfig.lazy_compilation = True


def _leave_defaults_out_of_schemas() -> None:
    """A class is compiled for each default value, though defaults play no part in validation."""
    _module("mashumaro.jsonschema.schema")._default = lambda *_, **__: None


def _drop_debug_events() -> None:
    """Each is turned into two protobuf messages before the log's level refuses it."""
    events = _module("dbt_common.events.base_types")
    manager = _module("dbt_common.events.event_manager").EventManager
    make, fire = events.BaseEvent.__init__, manager.fire_event

    def make_later(event: Any, *arguments: Any, **fields: Any) -> None:
        vars(event)["unmade"] = arguments, fields

    def fire_unless_debug(self: Any, e: Any, level: Any = None, *rest: Any, **named: Any) -> None:
        if (level or e.level_tag()) != events.EventLevel.DEBUG:
            fire(self, e, level, *rest, **named)

    def field_of(event: Any, name: str) -> Any:
        if "pb_msg" not in vars(event):
            arguments, fields = vars(event)["unmade"]
            make(event, *arguments, **fields)
        message = vars(event)["pb_msg"]
        return message if name == "pb_msg" else getattr(message, name)

    def set_field(event: Any, name: str, value: Any) -> None:
        if name == "pb_msg":
            vars(event)[name] = value
        else:
            setattr(event.pb_msg, name, value)

    events.BaseEvent.__init__ = make_later
    events.BaseEvent.__getattr__, events.BaseEvent.__setattr__ = field_of, set_field
    manager.fire_event = fire_unless_debug


def _keep_compiled_templates() -> None:
    """dbt loads templates from strings, for which Jinja does not consult its bytecode cache."""
    from jinja2.bccache import Bucket, FileSystemBytecodeCache

    try:
        store = FileSystemBytecodeCache()  # In a temporary folder that is this user's alone.
    except (OSError, RuntimeError):
        return
    versions = " ".join(map(version, ("jinja2", "dbt-common")))
    environment = _module("dbt_common.clients.jinja").MacroFuzzEnvironment
    compile_anew = environment.compile

    def compile_once(self: Any, source: Any, *arguments: Any, **options: Any) -> Any:
        if arguments or options or not isinstance(source, str):
            return compile_anew(self, source, *arguments, **options)
        name = f"{versions} {type(self).__name__} {source}"
        with suppress(OSError, EOFError, ValueError, UnpicklingError):
            if code := store.get_bucket(self, name, None, source).code:
                return code
        bucket = Bucket(self, store.get_cache_key(name), store.get_source_checksum(source))
        bucket.code = compile_anew(self, source)
        with suppress(OSError):
            store.set_bucket(bucket)
        return bucket.code

    environment.compile = compile_once


def _share_the_empty_result() -> None:
    """Making one, for each statement that returns no rows, sets up a parser of dates."""
    helper = _module("dbt_common.clients.agate_helper")
    helper.empty_table = cache(helper.empty_table)


def _leave_flags_unsourced() -> None:
    """dbt names the module of each behaviour flag by searching the source of the whole stack."""
    _module("dbt_common.behavior_flags").BehaviorFlagRendered._default_source = staticmethod(str)


def _select_nodes_once() -> None:
    """`dbt build` walks the graph for the same selection three times."""
    selector = _module("dbt.graph.selector").NodeSelector
    select = selector.select_nodes

    def select_once(self: Any, spec: Any, *arguments: Any, **options: Any) -> Any:
        if not hasattr(spec, "selected"):
            spec.selected = select(self, spec, *arguments, **options)
        return tuple(map(set, spec.selected))

    selector.select_nodes = select_once
