"""The words that generated documents print.

They are kept apart from the vocabulary seeds on purpose: the generator examines those.
"""

from collections.abc import Mapping
from random import Random

from generator.layout import Language, YearStyle

_LANGUAGES: tuple[Language, ...] = ("hebrew", "english", "arabic")
# Each phrase in Hebrew, English and Arabic. A bar separates spellings; a document keeps to one.
_PHRASES = {
    "title": ("התקציב הרגיל|הצעת התקציב הרגיל|תקציב רגיל", "Regular budget", "الميزانية العادية"),
    "for_year": ("לשנת|לשנת הכספים", "for", "لسنة"),
    "income": ("הכנסות|הכנסות|תקבולים", "Income|Revenues", "الإيرادات|المدخولات"),
    "expense": ("הוצאות|הוצאות|תשלומים", "Expenses|Expenditure", "المصروفات"),
    "total": ('סה"כ|סה"כ|סה״כ|סך הכל', "Total", "المجموع|مجموع"),
    "running": ("מצטבר", "cumulative", "التراكمي"),
    "carried": ("העברה לעמוד הבא|סכום להעברה", "Carried forward", "منقول إلى الصفحة التالية"),
    "brought": ("העברה מעמוד קודם", "Brought forward", "منقول من الصفحة السابقة"),
    "account": ("מספר חשבון|מס' כרטיס|סעיף תקציבי|חשבון", "Account|Account no.", "رقم الحساب"),
    "fund": ("קרן|ספר", "Fund", "صندوق"),
    "chapter": ("פרק", "Chapter", "الفصل"),
    "kind": ("סעיף", "Item", "البند"),
    "label": ("שם חשבון|שם הסעיף|תיאור|שם כרטיס", "Description|Account name", "اسم الحساب|البيان"),
    "budget": ("תקציב", "Budget", "ميزانية"),
    "target": ("תקציב|תקציב|הצעת תקציב|תקציב מאושר", "Budget|Proposed budget", "ميزانية"),
    "original": ("תקציב מקורי", "Original budget", "الميزانية الأصلية"),
    "updated": ("תקציב מעודכן", "Updated budget|Revised budget", "الميزانية المعدلة"),
    "annual": ("תקציב שנתי", "Annual budget", "الميزانية السنوية"),
    "pro_rata": ("תקציב יחסי", "Pro-rata budget", "الميزانية النسبية"),
    "actual": ("ביצוע|ביצוע|בצוע|ביצוע בפועל", "Actual", "التنفيذ الفعلي|تنفيذ"),
    "commitments": ("שריון|התחייבויות", "Commitments", "التزامات"),
    "balance": ("יתרה|יתרת תקציב", "Balance", "الرصيد"),
    "rate": ("אחוז ביצוע|% ביצוע", "Execution %", "نسبة التنفيذ"),
    "change": ("שינוי|הפרש", "Change", "الفرق"),
    "change_rate": ("אחוז שינוי|% שינוי", "Change %", "نسبة التغيير"),
    "this_year": ("שנה נוכחית", "current year", "السنة الحالية"),
    "prior_year": ("שנה קודמת", "previous year", "السنة السابقة"),
    "posts": ("משרות|תקן משרות|מספר משרות", "Posts", "عدد الوظائف"),
    "notes": ("הערות|הסבר", "Notes", "ملاحظات"),
    "thousands": ('באלפי ש"ח|אלפי ₪|באלפי שח|באלש"ח', "NIS thousands", "بآلاف الشواقل"),
    "summary": ("ריכוז התקציב לפי פרקים|תמצית התקציב", "Budget summary", "ملخص الميزانية"),
    "recap": ("ריכוז", "Summary", "ملخص"),
    "surplus": ("עודף (גרעון)", "Surplus (deficit)", "الفائض (العجز)"),
}
_HEBREW_YEAR_OFFSET = 3760
_TENS, _UNITS = " יכלמנסעפצ", " אבגדהוזחט"

Words = Mapping[str, str]


def choose_words(language: Language, seed: int) -> Words:
    position = _LANGUAGES.index(language)
    words = {
        key: Random(f"{key}/{seed}").choice(phrase[position].split("|"))
        for key, phrase in _PHRASES.items()
    }
    if language == "hebrew":  # The two sides are named as a pair.
        words["expense"] = "תשלומים" if words["income"] == "תקבולים" else "הוצאות"
    return words


def year_text(year: int, style: YearStyle) -> str:
    """Write a year for a header; one that is named elsewhere is left out."""
    if style == "two_digits":
        return f"{year % 100:02}"
    if style == "hebrew":
        tens, units = divmod((year + _HEBREW_YEAR_OFFSET) % 100, 10)
        letters = f"תש{_TENS[tens]}{_UNITS[units]}".replace(" ", "")
        return f'{letters[:-1]}"{letters[-1]}'
    return str(year) if style == "full" else ""
