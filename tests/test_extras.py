import subprocess
import sys
from importlib import import_module

import pytest

from bywhom.errors import BywhomError, needing_extras


def test_a_missing_extra_is_named_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    fix = r'Training needs Numba.*pip install "\.\[papers\]"'
    with pytest.raises(BywhomError, match=fix), needing_extras("Training"):
        import_module("numba")


def test_any_other_missing_module_is_a_fault_of_ours():
    with pytest.raises(ModuleNotFoundError), needing_extras("Training"):
        import_module("bywhom.no_such_module")


def test_the_main_job_and_the_default_trainers_need_no_extra():
    code = """
import sys
sys.modules |= dict.fromkeys(["distributed", "matplotlib", "numba", "pandas", "sklearn"])
sys.modules |= dict.fromkeys(["rattler", "spacy", "thinc"])
import bywhom.analyse.article, bywhom.cli, bywhom.export.report, bywhom.pipeline.job, bywhom.web.app
import bywhom.language.parser, bywhom.papers.stoyanov_cardie.pairwise
from bywhom.model_files import KINDS
from bywhom.training import _trainer
list(map(_trainer, KINDS))
"""
    subprocess.run([sys.executable, "-c", code], check=True)
