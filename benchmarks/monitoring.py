"""What `check`, a band's guarantee and the intervals of costs and ratios do in simulation."""

from tests.support import monitoring

YEARS, DRAWS = 1000, 1000


def main():
    print("| Flagged a week | Years with a false alarm | Falls caught in their first week |")
    print("|---|---|---|")
    settings = {
        "500": {},
        "100": {"flagged": 100},
        "500, five from each customer": {"rows_per_customer": 5},
    }
    for title, options in settings.items():
        rates = (
            monitoring.false_alarm_rate(YEARS, **options),
            monitoring.caught_at_once(YEARS, **options),
        )
        print(f"| {title} | {rates[0]:.1%} | {rates[1]:.1%} |", flush=True)
    plain, guaranteed = (monitoring.band_misses(DRAWS, level) for level in (None, 0.95))
    print(
        f"\nA band misses its goal in {plain:.1%} of draws, and in {guaranteed:.1%} if guaranteed."
    )
    print("\n| Costs by row | σ = 0.5 | σ = 1 | σ = 1.5 |\n|---|---|---|---|")
    for rows, kind in ((300, "rows"), (3000, "rows"), (3000, "clusters"), (10_000, "strata")):
        found = (monitoring.cost_coverage(DRAWS, rows, skew, kind) for skew in (0.5, 1, 1.5))
        print(f"| {rows:,}, {kind} | {' | '.join(f'{each:.1%}' for each in found)} |", flush=True)
    print("\n| Positives, negatives, recall, fpr | lr+ | lr- | Odds ratio |\n|---|---|---|---|")
    for setting in ((20, 40, 0.8, 0.2), (30, 300, 0.95, 0.05), (200, 800, 0.7, 0.1)):
        found = monitoring.ratio_coverage(DRAWS, *setting)
        print(f"| {setting} | {' | '.join(f'{each:.1%}' for each in found)} |", flush=True)


if __name__ == "__main__":
    main()
