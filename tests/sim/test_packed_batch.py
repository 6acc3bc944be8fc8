import gc
import weakref

from waizards.script.syntax.parser import parse
from waizards.sim.packed_batch import PROGRAMS_KEPT, compiled_script


def test_a_script_is_compiled_once_and_its_program_goes_with_it():
    script = parse("if True Move Toward")
    program = weakref.ref(compiled_script(script)[0])
    assert compiled_script(script)[0] is program()
    del script
    gc.collect()
    assert program() is None


def test_only_the_latest_programs_are_kept_but_every_packed_form_is():
    first, *others = (parse("if True Move Toward") for _ in range(PROGRAMS_KEPT + 1))
    program, code = compiled_script(first)
    program = weakref.ref(program)
    for script in others:
        compiled_script(script)
    assert program() is None
    assert compiled_script(first)[1] is code
