"""The icd9 service: the code tree, and coders for clinical text."""

from collections.abc import Mapping

from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_icd9.servicer import Icd9Servicer


def build(runtime: Runtime) -> Mapping[str, object]:
    return {"tocsin.v1.Icd9Service": Icd9Servicer(runtime)}


SERVICE = Service(build, jobs={"train-coder": "tocsin_icd9.training:train_coder"}, confidential=True)
