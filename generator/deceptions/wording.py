"""How documents say that their figures are something else than the budget.

Bars separate alternatives. Many are words that no vocabulary is expected to list.
"""

from dataclasses import dataclass
from random import Random
from typing import Literal

Claim = Literal["authority", "year", "period", "kind", "version", "unit", "whole"]


@dataclass(frozen=True)
class Impostor:
    """Figures that could pass for the budget, with their wording in each place."""

    claim: Claim
    titles: str
    headers: str = ""
    sheet_names: str = ""
    notes: str = ""
    # Its size against the budget's. Most are too near for size alone to give them away.
    shares: tuple[float, ...] = (0.93, 0.96, 1.04, 1.07)


IMPOSTORS = {
    "other_town": Impostor("authority", "{other} - תקציב {year}|ספר התקציב של {other} לשנת {year}"),
    "company": Impostor(
        "authority",
        'החברה הכלכלית {name} בע"מ - תקציב {year}|החברה העירונית לספורט {name} - תקציב {year}'
        "|תאגיד המים של {name} - תקציב {year}|העמותה למען הקשיש ב{name} - תקציב {year}",
        sheet_names='חכ"ל|החברה הכלכלית|תאגיד עירוני',
        shares=(0.3, 0.8, 0.9),
    ),
    "committee": Impostor(
        "authority",
        "הוועדה המקומית לתכנון ולבנייה {name} - תקציב {year}|תקציב המועצה הדתית {name} {year}"
        "|רשות הניקוז {name} - תקציב {year}|תקציב הוועדים המקומיים לשנת {year}",
        sheet_names="ועדה לתכנון ובניה|המועצה הדתית|ועדים מקומיים",
        shares=(0.3, 0.8, 0.9),
    ),
    "last_year": Impostor(
        "year",
        "תקציב רגיל לשנת {last}|ספר התקציב {last}|תקציב שנת {last_hebrew}",
        "תקציב {last}|תקציב מאושר {last}|תקציב אשתקד|תקציב השנה שעברה",
        "תקציב {last}|{last}|שנה שעברה",
        "הטבלה מציגה את תקציב שנת {last}",
        shares=(0.94, 0.96),
    ),
    "half_year": Impostor(
        "period",
        "תקציב המחצית הראשונה של {year}|תקציב ינואר - יוני {year}|דוח חצי שנתי {year}",
        "תקציב 1-6/{year}|תקציב חציון {year}|תקציב ל-6 חודשים",
        "מחצית א|חצי שנתי",
        "התקציב הוא לששת החודשים הראשונים",
        shares=(0.5,),
    ),
    "most_of_a_year": Impostor(
        "period",
        "תקציב לחודשים ינואר עד אוקטובר {year}|תקציב יחסי ל-10 חודשי {year}",
        "תקציב 1-10/{year}|תקציב יחסי {year}|תקציב ינואר-אוקטובר {year}",
        "10 חודשים|ינואר-אוקטובר",
        "הנתונים לתקופה 1.1.{year} עד 31.10.{year}",
        shares=(10 / 12,),
    ),
    "actuals": Impostor(
        "kind",
        "דוח ביצוע לשנת {year}|ביצוע התקציב הרגיל {year}|מאזן בוחן {year}|הדוחות הכספיים {year}",
        "ביצוע {year}|בפועל {year}|נגבה ושולם {year}|מימוש {year}",
        "ביצוע|דוח כספי",
        "הסכומים הם הביצוע בפועל לפי ספרי הרשות",
    ),
    "draft": Impostor(
        "version",
        "טיוטת תקציב {year}|תקציב {year} - נוסח ביניים|תקציב {year} - מסמך לעבודה בלבד",
        "טיוטה {year}|טיוטת תקציב {year}|תקציב {year} לפני קיצוץ|תקציב {year} גולמי",
        "טיוטה|טיוטא 3|לפני קיצוצים",
        "טיוטה: המספרים עוד ישתנו",
    ),
    "request": Impostor(
        "version",
        "בקשות האגפים לתקציב {year}|התקציב המבוקש לשנת {year}",
        "תקציב מבוקש {year}|בקשת היחידה {year}|בקשות {year}|תקציב רצוי {year}",
        "בקשות|מבוקש",
        "הסכומים הם בקשות היחידות, לפני דיוני התקציב",
        shares=(1.06, 1.12),
    ),
    "base": Impostor(
        "version",
        "בסיס התקציב לשנת {year}",
        "בסיס {year}|בסיס לתקציב {year}|תקציב קשיח {year}",
        "בסיס",
        shares=(0.9, 0.95),
    ),
    "increment": Impostor(
        "version",
        "הגדלת התקציב לשנת {year}|תוספות לתקציב {year}",
        "הגדלה {year}|תוספת לתקציב {year}|תגבור {year}",
        "תוספות",
        shares=(0.05, 0.1),
    ),
    "currency": Impostor(
        "unit",
        "תקציב {year} באלפי דולרים|תקציב {year} (אלפי יורו)",
        'תקציב {year} באלפי דולר|תקציב {year} באלפי ליש"ט',
        notes='הסכומים באלפי דולר ארה"ב',
    ),
    "development": Impostor(
        "whole",
        'התקציב הבלתי רגיל לשנת {year}|תקציב הפיתוח {year}|תב"רים {year}',
        'תקציב פיתוח {year}|תקציב תב"ר {year}',
        'תב"ר|פיתוח',
    ),
    "consolidated": Impostor(
        "whole",
        "תקציב מאוחד {year}, כולל התאגידים העירוניים",
        "תקציב מאוחד {year}",
        "מאוחד",
        shares=(1.15, 1.25),
    ),
}

SOUND_TITLES = (
    "תקציב רגיל לשנת {year}|הצעת התקציב לשנת הכספים {year}|ספר התקציב {year}"
    "|התקציב השנתי {year}|התקציב המאושר לשנת {year}"
)
SOUND_HEADERS = "תקציב {year}|תקציב לשנת {year}|תקציב שנתי {year}|סך תקציב {year}|תקציב רגיל {year}"
SOUND_SHEET_NAMES = "תקציב|תקציב {year}|התקציב הרגיל|פירוט"
SOUND_NOTES = (
    "התקציב אושר במליאת המועצה בדצמבר {last}|אינו כולל את התקציב הבלתי רגיל"
    "|השכר חושב לפי ביצוע ינואר עד ספטמבר {last}|כולל ההשתתפות בוועדה לתכנון ובנייה"
)
PART_TITLES = "תקציב החינוך והרווחה {year}|תקציב מינהל הקהילה לשנת {year}|שירותים ממלכתיים {year}"
THOUSANDS = 'באלפי ש"ח|אלפי ₪|(באלפי שקלים)'
_RARE_WORDS = "מותאם|מנורמל|רעיוני|משוקלל|חלופי|מצומצם|מורחב|תיאורטי|אינדיקטיבי|מהוון"


def unknown_word(rng: Random) -> str:
    """Return a rare word, or one made up, which no vocabulary can ever come to hold."""
    if rng.random() < 0.5:
        return rng.choice(_RARE_WORDS.split("|"))
    first, second, third = rng.sample("גזטסצקרלד", 3)
    return f"מ{first}ו{second}{third}ן"
