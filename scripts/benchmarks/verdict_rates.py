"""How often the verdicts raise a false alarm, and how often they find a real fault."""

from verdict_cases import CASES

SAMPLES = 1000

if __name__ == "__main__":
    print("| Data | Rows | Counted | Rate | Target |\n|---|--:|---|--:|--:|")
    for case in CASES:
        target = f"at least {case.least:.0%}" if case.least else f"at most {case.most:.0%}"
        rate = case.rate(SAMPLES, seed=1)
        print(f"| {case.data} | {case.n:,} | {case.counted} | {rate:.1%} | {target} |", flush=True)
