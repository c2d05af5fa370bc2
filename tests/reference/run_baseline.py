"""Scores a batch of comparisons with the NumPy baseline, whose start-up is slow.

Usage: run_baseline.py BASELINE VECTORS [HEARST]. Standard input is a JSON array of [a, b, rule, scale].
Standard output is a JSON array with the forward scores of each, by measure name.
"""

import json
import runpy
import sys
from typing import Any


def main() -> None:
    baseline: dict[str, Any] = runpy.run_path(sys.argv[1])
    vectors = baseline["read_vectors"](sys.argv[2])
    source = baseline["Hearst"](sys.argv[3]) if len(sys.argv) > 3 else baseline["WordNet"]()
    model = baseline["Model"](vectors, source)
    results = []
    for premise, conclusion, rule, model.scale in json.load(sys.stdin):
        a, b = model.phrases([premise, conclusion], rule)
        scores = baseline["measures"](a, b) | baseline["support_measures"](a, b)
        scores["similarity"] = baseline["similarity"](a, b)
        if " " not in premise + conclusion:
            scores["fit"] = model.fit(model.operator(premise), model.operator(conclusion))
        results.append({name: float(value) for name, value in scores.items()})
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main()
