"""The course's practice questions, in the order of its lessons.

Each one knows the mistake that its lesson is about.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class NumberQuestion:
    """A question whose answer is a number."""

    prompt: str
    exhibits: Mapping[str, str] = field(default_factory=dict)
    answer: float
    # The hint for each wrong number that people come to, and then the one for any other.
    mistakes: Mapping[float, str]
    hint: str
    solution: str
    is_share: bool = True


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion:
    """A question whose answer is picked from a list."""

    prompt: str
    # The hint for each, which is "" for the right one.
    choices: Mapping[str, str]
    solution: str


COURSE: dict[str, NumberQuestion | ChoiceQuestion] = {
    "precision from ROC": NumberQuestion(
        prompt=(
            "A test is used on 100 ill people and 100,000 healthy ones. Its recall is 0.9, and "
            "its false-positive rate is 0.01. What is its precision?"
        ),
        answer=90 / 1090,
        mistakes={
            0.99: (
                "That is the share of healthy people who are not flagged. A small false-positive "
                "rate does not make precision high. How many false positives are there?"
            ),
            0.9: ("That is the recall. Precision also needs the number of false positives."),
            90 / 1000: (
                "You divided by the false positives alone. The flagged people include the true "
                "positives too."
            ),
        },
        hint="Work out the true positives and the false positives first.",
        solution=(
            "There are 0.9 × 100 = 90 true positives and 0.01 × 100,000 = 1,000 false "
            "positives. So the precision is 90 / 1,090 = 0.083."
        ),
    ),
    "rare positives": ChoiceQuestion(
        prompt=(
            "A model is moved to a place where positives are ten times rarer. Each class scores"
            " as it did before. Which curve gets worse?"
        ),
        choices={
            "The ROC curve": (
                "Each axis of the ROC curve is a share of one class. Does either depend on how "
                "large the other class is?"
            ),
            "The precision-recall curve": "",
            "Both": (
                "Recall and the false-positive rate are each a share of one class. Do they change?"
            ),
            "Neither": (
                "There are now fewer true positives for every false positive. Which metric compares"
                " those two?"
            ),
        },
        solution=(
            "Only the precision-recall curve gets worse. Recall and the false-positive rate are"
            " each worked out within one class, so the ROC curve stays where it was. Precision "
            "mixes the two classes, so it falls."
        ),
    ),
    "observed share": NumberQuestion(
        prompt=(
            "A model gives 200 of 1,000 loans a score of about 0.8 for going unpaid. Of those "
            "200, 120 do go unpaid. At what height is their point on the calibration curve?"
        ),
        answer=120 / 200,
        mistakes={
            0.8: (
                "That is what the model claims, which is the point's place from left to right. Its "
                "height is what really happened."
            ),
            120 / 1000: (
                "You divided by all the loans. The point is about only those that scored about 0.8."
            ),
            200 / 1000: (
                "That is the share of the loans that got this score. How many of them went unpaid?"
            ),
        },
        hint="Look only at the loans that got that score.",
        solution=(
            "Of the 200 loans, 120 went unpaid, and 120 / 200 = 0.6. The point lies below the "
            "diagonal, so a score of 0.8 overstates the risk."
        ),
    ),
    "halved scores": ChoiceQuestion(
        prompt=("A model is well calibrated. You divide all its scores by two. What gets worse?"),
        choices={
            "Its ROC curve": (
                "The ROC curve depends only on the order of the rows. Has that changed?"
            ),
            "Its precision-recall curve": (
                "Any set of rows that could be flagged before can still be flagged, at half the "
                "threshold."
            ),
            "Its calibration": "",
        },
        solution=(
            "Only calibration gets worse. The rows keep their order, so both curves stay the "
            "same. But among the rows that now score 0.4, about 80% are positive."
        ),
    ),
    "confidence interval": ChoiceQuestion(
        prompt=(
            "You measure a recall of 0.8, with a 95% confidence interval from 0.7 to 0.9. What "
            "does the 95% mean?"
        ),
        choices={
            "The model is right about 95% of the rows": (
                "That would be its accuracy. The interval is about how well you know the recall."
            ),
            "The method catches the true recall in 95% of samples": "",
            "95% of the scores lie between 0.7 and 0.9": (
                "The interval is not about the scores of single rows. It is about one number, the "
                "recall."
            ),
        },
        solution=(
            "The true recall is fixed, and the interval changes from sample to sample. If you "
            "drew many samples, about 95% of their intervals would contain the true recall."
        ),
    ),
    "sample size": NumberQuestion(
        prompt=(
            "You measured recall on 100 positive rows. About how many positive rows do you need"
            " to make its confidence interval half as wide?"
        ),
        answer=400,
        mistakes={
            200: (
                "Twice the rows are not enough. They shrink the interval to only about 0.7 of its "
                "width."
            ),
            50: "Fewer rows make the interval wider.",
        },
        hint="The width shrinks with the square root of the number of rows.",
        solution=("To halve the width you need 2 × 2 = 4 times the rows, and 4 × 100 = 400."),
        is_share=False,
    ),
    "which rows to report": ChoiceQuestion(
        prompt=(
            "You fit a model on the training rows, and choose its threshold on the validation "
            "rows. Which precision do you report?"
        ),
        choices={
            "That of the training rows": (
                "The model has seen those rows, so it does better on them than it will on new ones."
            ),
            "That of the validation rows": (
                "You picked the threshold because it looked good on those rows, so they flatter it."
            ),
            "That of the test rows": "",
            "The highest of the three": (
                "Picking the highest number is one more way to be flattered by luck."
            ),
        },
        solution=(
            "Report the test rows. They played no part in fitting the model or in choosing the "
            "threshold, so only they are a fair stand-in for new data."
        ),
    ),
    "misses under a guarantee": NumberQuestion(
        prompt=(
            "200 teams each choose a threshold with a guarantee at a confidence level of 95%. "
            "On average, at most how many of them miss their target?"
        ),
        answer=10,
        mistakes={
            0: (
                "A guarantee is not a certainty. It is allowed to fail in a small share of studies."
            ),
            100: "About half miss without a guarantee. What share may miss with one?",
            190: "That is how many meet the target.",
            5: "That is the percentage. How many teams is it?",
        },
        hint="What share of the studies may a 95% guarantee fail in?",
        solution="The guarantee may fail in 5% of studies, and 0.05 × 200 = 10.",
        is_share=False,
    ),
    "what a guarantee covers": ChoiceQuestion(
        prompt=(
            "You hold a guarantee on precision and another on recall. Then threats become much "
            "rarer, while each kind of bag scores as before. Which guarantee is still safe?"
        ),
        choices={
            "Both": (
                "A guarantee is for new rows like the old ones. Which of the two metrics depends on"
                " the base rate?"
            ),
            "The one on precision": (
                "With fewer threats, the same false alarms make up more of what is flagged."
            ),
            "The one on recall": "",
            "Neither": ("One of the two metrics looks only at the threats, however few there are."),
        },
        solution=(
            "The guarantee on recall is still safe, because recall looks only at the threats. "
            "Precision falls with the base rate, so it must be measured again."
        ),
    ),
    "recall of a band": NumberQuestion(
        prompt=(
            "Of 100 spam messages, a filter blocks 60, sends 35 to the junk folder for review, "
            "and lets 5 into the inbox. What is its recall?"
        ),
        answer=95 / 100,
        mistakes={
            60 / 100: (
                "You counted only the blocked spam. Spam in the junk folder is also kept out of the"
                " inbox."
            ),
            60 / 65: (
                "You left the reviewed messages out. They are spam too, and they were caught."
            ),
            35 / 100: "You counted only the reviewed spam. Blocked spam is caught too.",
        },
        hint="Which of the spam never reaches the inbox?",
        solution=(
            "Blocked and reviewed spam are both caught, so the recall is (60 + 35) / 100 = 0.95."
        ),
    ),
    "which handle": ChoiceQuestion(
        prompt="Good mail is being blocked. What do you do to stop that?",
        choices={
            "Raise the lower threshold": (
                "The lower threshold decides what reaches the inbox. It has no say in what is "
                "blocked."
            ),
            "Raise the upper threshold": "",
            "Lower the upper threshold": "That blocks more mail, and so more good mail.",
        },
        solution=(
            "Only the upper threshold decides what is blocked. Raising it sends the more "
            "doubtful of those messages to review, so precision rises and recall stays as it "
            "was."
        ),
    ),
    "weight of a row": NumberQuestion(
        prompt=(
            "A stratum has 2,000 rows, and you label 40 of them. What is the weight of each "
            "labelled row?"
        ),
        answer=2000 / 40,
        mistakes={
            40 / 2000: (
                "That is a row's chance of being picked. The weight is how many rows it stands for."
            ),
            40: "That is how many rows were labelled. How many does each one stand for?",
        },
        hint="Together, the labelled rows stand for the whole stratum.",
        solution="The 40 rows stand for 2,000, so each has a weight of 2,000 / 40 = 50.",
        is_share=False,
    ),
    "weighted recall": NumberQuestion(
        prompt=(
            "A sample holds 30 true positives, each of weight 1, and 2 false negatives, each of"
            " weight 45. What is the recall in the whole data?"
        ),
        answer=30 / 120,
        mistakes={
            30 / 32: (
                "You counted each sampled row once. But each of the missed rows stands for 45."
            ),
            30 / 90: (
                "You divided by the false negatives alone. The positives include those that were "
                "found."
            ),
            30 / 75: "There are two missed rows, and each stands for 45.",
        },
        hint="Multiply each count by its weight first.",
        solution=(
            "The false negatives stand for 2 × 45 = 90 rows. So the recall is 30 / (30 + 90) = "
            "0.25."
        ),
    ),
    "verdict": ChoiceQuestion(
        prompt=(
            "The goal is a precision of at least 0.85. This month's precision is 0.83, with a "
            "confidence interval from 0.79 to 0.87. What is the verdict?"
        ),
        choices={
            "It holds": (
                "The interval also includes values below the goal, so the goal has not been shown "
                "to hold."
            ),
            "It fails": (
                "The measured value is below the goal, but a good rule has bad months too. Does the"
                " interval rule 0.85 out?"
            ),
            "It is undecided": "",
        },
        solution=(
            "It is undecided. The interval has values on both sides of 0.85, so this month's "
            "rows cannot tell. More rows would narrow it."
        ),
    ),
    "why precision fell": ChoiceQuestion(
        prompt=(
            "Precision has fallen. Recall and the base rate are steady, and more rows are "
            "flagged. What has changed?"
        ),
        choices={
            "Fraud has become rarer": "Then the base rate would have fallen.",
            "Fraud looks more honest than it did": (
                "Then more fraud would be missed, and recall would have fallen."
            ),
            "Some honest payments look more like fraud": "",
        },
        solution=(
            "With the same base rate and the same recall, there are as many true positives as "
            "before. So the extra flags are false positives: honest payments now score higher."
        ),
    ),
    "paired test": NumberQuestion(
        prompt=(
            "Two filters are tried on 1,000 good messages. Both pass 900 of them, and both "
            "block 40. Only the old filter blocks another 45, and only the new one blocks the "
            "last 15. How many messages tell you which filter is better?"
        ),
        answer=60,
        mistakes={
            1000: (
                "Most of the messages get the same answer from both filters, so they favour "
                "neither."
            ),
            100: "The 40 that both filters block count against both alike.",
            45: "Those favour the new filter. Some others favour the old one.",
            30: (
                "That is the new filter's lead. The test looks at all the messages on which they "
                "differ."
            ),
        },
        hint="Count the messages on which the filters disagree.",
        solution=("Only the disagreements favour one filter, and there are 45 + 15 = 60 of them."),
        is_share=False,
    ),
    "p-value": ChoiceQuestion(
        prompt="A test of two models gives a p-value of 0.3. What can you conclude?",
        choices={
            "The models are equally good": (
                "A large p-value does not show that. There may be a real gap, and too few rows to "
                "see it."
            ),
            "There is a 30% chance that they are equally good": (
                "The p-value starts by supposing that they are equally good. It does not give the "
                "chance of that."
            ),
            "Luck alone could well give a gap like this one": "",
        },
        solution=(
            "If the models were equally good, 30% of samples would show a gap at least this "
            "large. So the gap is no evidence that one is better. It is no proof that they are "
            "the same, either."
        ),
    ),
    "gap in recall": NumberQuestion(
        prompt=(
            "A model misses 80 of the 400 positives in one group, and 30 of the 60 positives in"
            " another. How large is the gap in recall?"
        ),
        answer=320 / 400 - 30 / 60,
        mistakes={
            50: (
                "You compared the numbers of misses. The groups differ in size, so compare their "
                "shares."
            ),
            350 / 460: "That is the recall of both groups together, which hides the gap.",
            -0.3: "Give the size of the gap, without a sign.",
        },
        hint="Work out each group's recall, and take the smaller from the larger.",
        solution=(
            "The recalls are 320 / 400 = 0.8 and 30 / 60 = 0.5, so the gap is 0.3. The group "
            "with fewer misses is the one that is served worse."
        ),
    ),
    "small group": ChoiceQuestion(
        prompt=(
            "A small group's precision is 0.15 below the others'. The confidence interval of "
            "that gap runs from −0.1 to 0.4. What do you report?"
        ),
        choices={
            "The model is worse for this group": (
                "The interval includes 0, so the gap may be chance."
            ),
            "The model treats the groups alike": (
                "The interval also includes 0.4, which would be a very large gap."
            ),
            "There are too few rows to tell": "",
        },
        solution=(
            "The interval includes no gap at all, and also a very large one. All that you know "
            "is that this group needs more labelled rows."
        ),
    ),
    "false alarms in a slice": NumberQuestion(
        prompt=(
            "A slice holds 40 positives and 460 negatives. The model flags 30 of the positives "
            "and 115 of the negatives. What share of its negatives are false alarms?"
        ),
        answer=115 / 460,
        mistakes={
            115 / 145: (
                "That is the share of the flags that are wrong. It depends on the slice's base "
                "rate, so it is no fair way to compare slices."
            ),
            115 / 500: "You divided by all the rows. Only a negative can be a false alarm.",
        },
        hint="Only the negatives matter here.",
        solution="It is 115 / 460 = 0.25, which is the slice's false-positive rate.",
    ),
    "wrong or hard": ChoiceQuestion(
        prompt=(
            "A model misses many positives in one slice. But among rows with the same score, "
            "those in the slice are positive just as often as the others. What is the matter?"
        ),
        choices={
            "The slice's scores are too low": (
                "Then a row in the slice would be positive more often than another row with its "
                "score."
            ),
            "The slice's positives are hard to tell apart": "",
            "Nothing, because the misses must be chance": (
                "The misses are real. The question is whether the scores are to blame."
            ),
        },
        solution=(
            "The scores mean the same in the slice as elsewhere, so they are not wrong. Its "
            "positives simply look like its negatives. Finding them takes a lower threshold or "
            "a better feature."
        ),
    ),
    "precision of a class": NumberQuestion(
        prompt=("Here is what a model answered for 150 animals. What is its precision for cats?"),
        exhibits={
            "The 50 cats were called": "cat 40 times, dog 6 times, fox 4 times",
            "The 50 dogs were called": "cat 15 times, dog 33 times, fox 2 times",
            "The 50 foxes were called": "cat 9 times, dog 3 times, fox 38 times",
        },
        answer=40 / 64,
        mistakes={
            40 / 50: (
                "That is the recall for cats, which reads along their row. Precision is about all "
                "the animals that were called cats."
            ),
            111 / 150: "That is the accuracy, over all three classes.",
            40 / 150: "You divided by all the animals. How many were called cats?",
        },
        hint="Add up all the animals that were called cats.",
        solution=(
            "The model called 40 + 15 + 9 = 64 animals cats, and 40 of them are. So the "
            "precision is 40 / 64 = 0.625."
        ),
    ),
    "recall with no answer": NumberQuestion(
        prompt=(
            "A model is shown 200 digits. It gives no answer for 40 of them, and is right about"
            " 152 of the others. What is its micro-averaged recall?"
        ),
        answer=152 / 200,
        mistakes={
            152 / 160: (
                "That is its precision. A digit with no answer is still a digit that was not read."
            ),
            160 / 200: "That is the share of the digits that it answered, rightly or wrongly.",
        },
        hint="Recall is a share of all the digits.",
        solution=(
            "All 200 digits should have been read, and 152 were. So the recall is 152 / 200 = 0.76."
        ),
    ),
    "macro average": NumberQuestion(
        prompt=(
            "A model finds 810 of 900 spam comments, and 10 of 100 threats. What is its "
            "macro-averaged recall?"
        ),
        answer=(0.9 + 0.1) / 2,
        mistakes={
            820 / 1000: (
                "That is the micro average, which pools the comments. The macro average counts each"
                " label once."
            ),
        },
        hint="Work out each label's recall first.",
        solution="The recalls are 810 / 900 = 0.9 and 10 / 100 = 0.1. Their mean is 0.5.",
    ),
    "micro average": NumberQuestion(
        prompt=(
            "For the same model, which finds 810 of 900 spam comments and 10 of 100 threats, "
            "what is the micro-averaged recall?"
        ),
        answer=820 / 1000,
        mistakes={
            0.5: (
                "That is the macro average, which counts each label once. The micro average pools "
                "the comments first."
            ),
        },
        hint="Add up the counts of both labels before you divide.",
        solution="It finds 810 + 10 = 820 of 1,000, so the micro average is 0.82.",
    ),
    "recall at k": NumberQuestion(
        prompt=(
            "A search lists 50 documents, of which 20 are relevant. Another 28 relevant "
            "documents are not listed at all. Of the top 10, 6 are relevant. What is the recall"
            " at k = 10?"
        ),
        answer=6 / 48,
        mistakes={
            6 / 10: ("That is the precision at 10. Recall is a share of the relevant documents."),
            6 / 20: (
                "You counted only the relevant documents in the list. Those that the search never "
                "found count too."
            ),
            20 / 48: "That is the recall of the whole list. Read only the top 10.",
        },
        hint="How many relevant documents are there in all?",
        solution=(
            "There are 20 + 28 = 48 relevant documents, and the top 10 hold 6. So the recall is"
            " 6 / 48 = 0.125."
        ),
    ),
    "nDCG": NumberQuestion(
        prompt=(
            "Only one document is relevant to a query, and the search puts it in third place. "
            "The first three places are worth 1, 0.63 and 0.5. What is the nDCG at k = 3?"
        ),
        answer=0.5,
        mistakes={
            1 / 3: (
                "That is the precision at 3, or the reciprocal rank. nDCG uses what each place is "
                "worth."
            ),
            0.5 / 2.13: (
                "You compared it with three relevant documents. The best possible list has only "
                "one, in first place."
            ),
            1: "The document was found, but not in the best place.",
        },
        hint="Divide what this list earns by what the best order would earn.",
        solution=(
            "This list earns 0.5. The best order puts the document first and earns 1. So the "
            "nDCG is 0.5 / 1 = 0.5."
        ),
    ),
    "overlap": NumberQuestion(
        prompt=(
            "A true box has an area of 100, and a detection has an area of 80. They share an "
            "area of 60. What is their overlap (IoU)?"
        ),
        answer=60 / 120,
        mistakes={
            60 / 180: "You counted the shared area twice in what the boxes cover together.",
            60 / 100: (
                "You divided by the true box alone. Divide by all that the two cover together."
            ),
            60 / 80: (
                "You divided by the detection alone. Divide by all that the two cover together."
            ),
        },
        hint="First find the area that the two boxes cover together.",
        solution=("Together they cover 100 + 80 − 60 = 120. So the overlap is 60 / 120 = 0.5."),
    ),
    "duplicate boxes": NumberQuestion(
        prompt=(
            "A picture has 8 lemons. A detector draws 10 boxes. One is on a lime, and the other"
            " 9 fit lemons well, but they are on only 6 different lemons. What is the "
            "precision?"
        ),
        answer=6 / 10,
        mistakes={
            9 / 10: ("A lemon can be found only once. Any further box on it is a false positive."),
            6 / 8: "That is the recall. Precision is a share of the boxes.",
            6 / 7: "You left the duplicates out. They count as false positives.",
        },
        hint="How many of the boxes are true positives?",
        solution=(
            "Each of the 6 lemons makes one true positive. The 3 duplicates and the lime are "
            "false positives. So the precision is 6 / 10 = 0.6."
        ),
    ),
}
