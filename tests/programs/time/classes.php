<?php
// DateTime and its relatives: changes, differences, zones, periods and serialization.
function attempt(Closure $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

$paris = new DateTimeZone('Europe/Paris');
$date = new DateTimeImmutable('2024-01-31 12:30:15.25', $paris);
var_dump($date, $paris, new DateTime('2020-06-01 EDT'), new DateTimeZone('-0330'));
echo $date->format('d D j l N S w z W F m M n t L o X x Y y a A B g G h H i s u v e I O P p T Z c r U'), "\n";
foreach ([
    $date->modify('+1 month'), $date->modify('last day of next month noon'), $date->modify('@5'),
    $date->add(new DateInterval('P1Y2M3W4DT5H6M7S')), $date->sub(new DateInterval('PT36H')),
    $date->add(DateInterval::createFromDateString('3 weekdays')), $date->setTime(25, 61, 0, 7),
    $date->setDate(2023, 14, 0), $date->setISODate(2021, 53, 7), $date->setTimestamp(-1),
    $date->setTimezone(new DateTimeZone('Australia/Lord_Howe')), $date->setMicrosecond(9),
    DateTime::createFromInterface($date)->modify('2024-03-31 01:30')->modify('+1 hour'),
    DateTime::createFromTimestamp(-1.25), date_add(date_create('2000-02-29'), new DateInterval('P1Y')),
] as $changed) {
    echo $changed->format('Y-m-d H:i:s.u T e'), "\n";
}

$moments = ['2000-01-31', '2000-03-01 06:00:00.5', '2024-03-30 12:00', '2024-03-31 12:00', '2024-10-27 01:00',
    '2024-10-27 05:00', '2023-12-31 23:00 UTC'];
foreach ($moments as $from) {
    foreach ($moments as $to) {
        echo date_create($from, $paris)->diff(date_create($to, $paris))->format('%R%y-%M-%d %h:%I:%S.%f %a'), ' | ';
    }
    echo "\n";
}
$interval = new DateInterval('P0001-02-03T04:05:06');
$interval->d += 30;
$interval->invert = 1;
echo $date->add($interval)->format('c'), "\n";
print_r([$interval, DateInterval::createFromDateString('2 days ago'), $date->diff($date->modify('-40 days'))]);
var_dump($date < $date->modify('+1 usec'), $date == DateTime::createFromImmutable($date), max($date, new DateTime('@0')) === $date);

foreach (new DatePeriod($date, new DateInterval('P1M'), 2) as $key => $day) {
    echo $key, $day->format(' m-d '), $day::class, "\n";
}
$period = new DatePeriod($date, new DateInterval('PT12H'), $date->modify('+1 day'), 3);
echo json_encode(iterator_to_array($period)), $period->getEndDate()->format(' c'), "\n";
echo iterator_count(DatePeriod::createFromISO8601String('R4/2012-07-01T00:00:00Z/P7D')), "\n";

class Stamp extends DateTimeImmutable
{
    public array $tags = ['a'];
}
$stamp = new Stamp('2020-01-01 +01:00');
$stamp->tags[] = str_repeat('b', 3);
echo serialize([$stamp->modify('+1 day'), $paris, new DateInterval('P1D')]), "\n";
var_export(unserialize(serialize([$stamp, $paris, $interval])));
echo json_encode($paris->getTransitions(1700000000, 1720000000)), json_encode(DateTimeZone::listIdentifiers(DateTimeZone::PER_COUNTRY, 'NZ')), "\n";
echo ini_set('date.timezone', 'Asia/Kolkata'), date(' c ', 0), gmdate('T e p', 0), "\n";
echo @strftime('%a %e %b %Y %R %Z %%', 86400), ' ', nl_langinfo(MON_2), "\n";

attempt(fn () => new DateTime('next blue moon'));
attempt(fn () => $date->modify('?'));
attempt(fn () => new DateTimeZone('Europe/../etc'));
attempt(fn () => new DateInterval('P1H'));
attempt(fn () => $date->sub(DateInterval::createFromDateString('2 weekdays')));
attempt(fn () => new class extends DateTime { function __construct() {} }->getTimestamp());
attempt(fn () => unserialize('O:8:"DateTime":0:{}'));
