//! Units of time, numbers in words, weekdays.

use crate::words::Lexicon;

/// Each unit's length in hours.
pub(crate) static UNIT_HOURS: Lexicon<u32> = Lexicon::new(&[
    (1, "hour|hours|hrs|hr|h|stunden|std|heures|horas|ore|uur|godzin*|saat*|時間"),
    (
        24,
        "day|days|workdays|weekdays|tag|tage|tagen|tägig*|werktag*|arbeitstag*|kalendertag*|jour|jours|día|días|giorno|giorni|gg|dag|dagen|werkdag*|kalenderdagen|dzień|dni|dniow*|gün|günü|günde|günlük|gündür|günüdür|日|営業日",
    ),
    (
        168,
        "week|weeks|woche|wochen|semaine|semaines|semana|semanas|settimana|settimane|weken|tydzień|tygodni*|hafta*|週間",
    ),
    (
        720,
        "month|months|monat|monate|monaten|monats|mois|mes|meses|mese|mesi|maand|maanden|miesiąc*|miesięcy|ヶ月|か月|カ月",
    ),
]);

/// Words for "one" are left out where they are also the article.
pub(crate) static NUMBER_WORDS: Lexicon<u32> = Lexicon::new(&[
    (1, "=one|=einen|=eines"),
    (2, "=two|=zwei|=deux|=dos|=dois|=duas|=twee|=dwa|=dwóch|=iki"),
    (3, "=three|=drei|=trois|=tres|=tre|=drie|=trzy|=trzech|=üç"),
    (4, "=four|=vier|=quatre|=cuatro|=quattro|=quatro|=cztery|=dört"),
    (5, "=five|=fünf|=cinq|=cinco|=cinque|=vijf|=pięciu"),
    (6, "=six|=sechs|=seis"),
    (7, "=seven|=sieben|=sept|=siete|=sette|=sete|=zeven|=siedmiu|=yedi"),
    (8, "=eight|=acht|=huit|=ocho|=otto|=oito"),
    (20, "=twenty|=vingt|=yirmi"),
    (40, "=forty|=quarante"),
    (10, "=ten|=zehn|=dix|=diez|=dieci|=dez|=tien"),
    (14, "=fourteen|=vierzehn|=quatorze|=catorce|=quattordici|=catorze|=veertien|=czternastu|=ondört"),
    (15, "=fifteen|=quinze|=quince|=quindici"),
    (30, "=thirty|=dreißig|=trente|=treinta|=trenta|=trinta|=dertig|=trzydziestu|=otuz"),
    (60, "=sixty"),
    (90, "=ninety"),
]);

pub(crate) static NOON: Lexicon =
    Lexicon::new(&[((), "noon|midday|mittags|midi|mediodía|mezzogiorno|meio-dia|正午")]);

pub(crate) static DAYS_AND_HOURS: Lexicon = Lexicon::new(&[
    (
        (),
        "monday*|tuesday*|wednesday*|thursday*|friday*|saturday*|sunday*|mon|tue|tues|wed|thu|thurs|fri|sat|sun|m-f|weekdays|daily|every day|days a week|hours|open|opening times",
    ),
    (
        (),
        "montag*|dienstag*|mittwoch*|donnerstag*|freitag*|samstag*|sonntag*|mo|fr|sa|täglich|werktags|*zeiten|geöffnet",
    ),
    ((), "lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|lun|ven|tous les jours|horaires|ouvert"),
    (
        (),
        "lunes|martes|miércoles|jueves|viernes|sábado*|domingo*|l-v|horario*|abierto|lunedì|martedì|mercoledì|giovedì|venerdì|sabato|domenica|orari|aperto",
    ),
    (
        (),
        "segunda|terça|quarta|quinta|sexta|seg|dias úteis|maandag|dinsdag|woensdag|donderdag|vrijdag|zaterdag|zondag|ma|vr|openingstijden|geopend",
    ),
    (
        (),
        "poniedział*|wtorek|środa|czwartek|piątek|piątku|sobota|niedziela|pon|pn|godziny|czynne|pazartesi|salı|çarşamba|perşembe|cuma|cumartesi|pazar|hafta içi|çalışma saatleri",
    ),
    ((), "曜|平日|営業時間|受付時間|診療時間|定休"),
]);

pub(crate) static ALWAYS_OR_BY_APPOINTMENT: Lexicon = Lexicon::new(&[(
    (),
    "24/7|24x7|24/7/365|open 24 hours|24 hours a day|around the clock|by appointment|appointment only|nach vereinbarung|nach absprache|rund um die uhr|\
    sur rendez-vous|24h/24|con cita previa|las 24 horas|su appuntamento|24 ore su 24|por marcação|com hora marcada|24 horas por dia|op afspraak|\
    całodobowo|po umówieniu|randevu ile|7/24|予約制|24時間営業|24時間対応|24時間受付",
)]);
