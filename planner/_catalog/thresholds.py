"""Where an answer starts to warn. Warnings quote these, and docs/accuracy.md has the evidence."""

FEW_CLUSTERS = 20  # or independent items under the t test
FEW_DISCORDANT = 10
SKEW_MATTERS_BELOW = 100  # clusters, or independent items
RARE_OUTCOME = 0.02  # a failure rate so low that the usual range of discordance may not hold
IMPLAUSIBLE_SDS = 5  # a gap this large is more likely a slip of units

# Past these, power and coverage meet the bars of tests/benchmarks/calibration.py.
FEW_EXPECTED_CARRIERS = 8  # clusters that the variance rests on
FEW_FAILING_CLUSTERS = 2  # whole clusters' worth of the rarer outcome
FEW_LABELS = 100  # beside a judge
FEW_IN_STRATUM = 5  # clusters, or disagreements; with a margin, three times as many
THIN_SHARE = 0.25  # of the variance, that may come from such strata

FEWEST_PROMPTS = 3  # from which the stated error rates hold
FEW_PROMPTS = 10  # under which the limits of prompt_sd are at least 2.6 times apart
ENOUGH_PROMPTS = 15  # with these, it is known to within about 0.7 to 1.6 times
FEW_POSITIVES = 30  # of a classifier's items
FEW_VOTES = 20  # of one system
FEWEST_TO_SUSPECT = 4  # systems, before an audit flags a label as wrong
NEXT_TO_NOTHING = 0.1  # of the labels, that a judge saves
PILOT_PRECISION = 0.3  # the relative error on a size that a pilot should aim for
