"""Puts back what coursework often uses, and newer Python, numpy, pandas or MLlib have removed."""

import collections
import collections.abc
import functools
import importlib.abc
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

_sample_of_sequence = random.sample


def prepare() -> None:
    """Changes the standard library now, and each package when a program imports it."""
    vars(time)["clock"] = time.process_time
    vars(random)["sample"] = _sample
    for name in collections.abc.__all__:
        vars(collections).setdefault(name, getattr(collections.abc, name))
    sys.meta_path.insert(0, _Restorer())


def _sample(population: Any, k: int, **options: Any) -> list[Any]:
    is_set = isinstance(population, collections.abc.Set)
    return _sample_of_sequence(tuple(population) if is_set else population, k, **options)


def _restore_numpy(numpy: Any) -> None:
    vars(numpy).update(float=float, int=int, object=object, str=str, float_=numpy.float64)
    vars(numpy).update(NaN=numpy.nan, Inf=numpy.inf, mat=numpy.asmatrix, product=numpy.prod)


def _restore_pandas(pandas: Any) -> None:
    def append(frame: Any, other: Any, ignore_index: bool = False, sort: bool = False) -> Any:
        others = other if isinstance(other, list) else [other]
        is_frames = all(isinstance(each, pandas.DataFrame) for each in others)
        frames = others if is_frames else [pandas.DataFrame(others)]
        return pandas.concat([frame, *frames], ignore_index=ignore_index, sort=sort)

    pandas.DataFrame.append = append
    pandas.DataFrame.iteritems = pandas.DataFrame.items
    pandas.Series.iteritems = pandas.Series.items


def _restore_features(features: Any) -> None:
    features.OneHotEncoderEstimator = features.OneHotEncoder


def _restore_clustering(clustering: Any) -> None:
    train = clustering.KMeans.train

    @functools.wraps(train)
    def wrapper(*args: Any, runs: int = 1, **options: Any) -> Any:  # which Spark 2 ignored too
        return train(*args, **options)

    clustering.KMeans.train = staticmethod(wrapper)


_RESTORERS: dict[str, Callable[[Any], None]] = {
    "numpy": _restore_numpy,
    "pandas": _restore_pandas,
    "pyspark.ml.feature": _restore_features,
    "pyspark.mllib.clustering": _restore_clustering,
}


class _Restorer(importlib.abc.MetaPathFinder):
    """Changes a package just after it has loaded. To load them all beforehand would be slow."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in _RESTORERS:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or not isinstance(spec.loader, SourceFileLoader):
            return None
        spec.loader = _RestoringLoader(name, spec.loader.path)
        return spec


class _RestoringLoader(SourceFileLoader):
    def exec_module(self, module: Any) -> None:
        super().exec_module(module)
        with suppress(AttributeError):  # a student's own file may have a package's name
            _RESTORERS[self.name](module)
