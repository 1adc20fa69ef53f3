"""Run all benchmarks, or those named, and print a Markdown table. Keep the machine otherwise idle."""

import sys
from importlib import import_module

ALL = [
    "rules",
    "widget",
    "steering",
    "site",
    "saving",
    "home",
    "records",
    "importing",
    "large_files",
    "review",
    "class_files",
    "gradebook",
    "tournaments",
    "room",
    "bots",
    "engine_speed",
    "engine_strength",
    "threads",
    "levels",
]

if __name__ == "__main__":
    names = sys.argv[1:] or ALL
    if unknown := set(names) - set(ALL):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {' '.join(ALL)}")
    print("| Measure | Measured | Target | Met |\n|---|---|---|---|")
    all_met = True
    for name in names:
        for figure in import_module(f"tests.benchmarks.{name}").measure():
            all_met &= figure.met
            print(f"| {' | '.join(figure[:3])} | {'yes' if figure.met else 'NO'} |", flush=True)
    sys.exit(not all_met)
