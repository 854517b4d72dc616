"""Practitioners' answers to the questions of table 5.6, checked and summed up."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from statistics import fmean

from tocsin.v1 import clusters_pb2 as pb
from tocsin_common.errors import InvalidArgument

_SCALE = range(1, 6)


def check_rating(rating: pb.ClusterRating, numbers: Collection[int]) -> None:
    """`numbers` are those of the cluster's documents."""
    stranger = next((number for number in rating.fits if number not in numbers), None)
    answered = rating.clarity or rating.fits or rating.keywords or rating.better_cloud or rating.remark
    for sound, field, message in (
        (answered, "", "The rating holds no answer."),
        (rating.clarity in (0, *_SCALE), "clarity", "Clarity goes from 1 (confusing) to 5 (clear)."),
        (all(fit in _SCALE for fit in rating.fits.values()), "fits", "Fit goes from 1 (not at all) to 5 (very well)."),
        (len(rating.fits) <= 100, "fits", "At most 100 documents can be rated."),
        (stranger is None, "fits", f"Document number {stranger} is not in the cluster."),
        (len(rating.keywords) <= 20, "keywords", "There may be at most 20 keywords."),
        (all(len(word) <= 100 for word in rating.keywords), "keywords", "A keyword may have at most 100 characters."),
        (rating.better_cloud in ("", "terms", "entities"), "better_cloud", 'The clouds are "terms" and "entities".'),
        (len(rating.remark) <= 2000, "remark", "The remark may have at most 2,000 characters."),
    ):
        if not sound:
            raise InvalidArgument(message, reason="BAD_RATING", field=f"rating.{field}".rstrip("."))


def summaries(ratings: Iterable[pb.ClusterRating]) -> list[pb.ClusterRatingSummary]:
    groups = defaultdict(list)
    for rating in ratings:
        groups[rating.run, rating.pruning].append(rating)
    return [_summary(groups[key]) for key in sorted(groups)]


def _summary(ratings: list[pb.ClusterRating]) -> pb.ClusterRatingSummary:
    clarities = [rating.clarity for rating in ratings if rating.clarity]
    fits = [answer for rating in ratings for answer in rating.fits.items()]
    agreeing = sum(n * (n - 1) for n in Counter(fits).values())
    pairs = sum(n * (n - 1) for n in Counter(number for number, _ in fits).values())
    return pb.ClusterRatingSummary(
        run=ratings[0].run,
        pruning=ratings[0].pruning,
        ratings=len(ratings),
        clarity=fmean(clarities) if clarities else None,
        fit=fmean(fit for _, fit in fits) if fits else None,
        agreement=agreeing / pairs if pairs else None,
        better_clouds=Counter(rating.better_cloud for rating in ratings if rating.better_cloud),
    )
