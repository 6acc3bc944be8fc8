import gc
import weakref

from waizards.script.syntax.parser import parse
from waizards.sim.packed_batch import compiled_script


def test_a_script_is_compiled_once_and_its_program_goes_with_it():
    script = parse("if True Move Toward")
    program = weakref.ref(compiled_script(script)[0])
    assert compiled_script(script)[0] is program()
    del script
    gc.collect()
    assert program() is None
