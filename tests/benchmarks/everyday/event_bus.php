<?php
// Exercises an event dispatcher and middleware: closures, array callables, magic methods, exceptions.

class ValidationError extends InvalidArgumentException {}

class Event
{
    public bool $stopped = false;

    public function __construct(public string $name, private array $data = []) {}

    public function __get(string $key): mixed
    {
        return $this->data[$key] ?? null;
    }

    public function with(string $key, mixed $value): static
    {
        $copy = clone $this;
        $copy->data[$key] = $value;
        return $copy;
    }
}

class Dispatcher
{
    private array $listeners = [];
    public static int $calls = 0;

    public function listen(string $name, callable $listener): void
    {
        $this->listeners[$name][] = $listener;
    }

    public function dispatch(Event $event, mixed ...$extra): Event
    {
        foreach ($this->listeners[$event->name] ?? [] as $listener) {
            static::$calls++;
            $listener($event, ...$extra);
            if ($event->stopped) {
                break;
            }
        }
        return $event;
    }
}

class Ledger
{
    public array $balances = [];

    public function onPaid(Event $event): void
    {
        $this->balances[$event->account] = ($this->balances[$event->account] ?? 0) + $event->amount;
    }

    public function __invoke(Event $event, int $time): void
    {
        $event->stopped = $time % 5 === 0;
    }
}

$dispatcher = new Dispatcher();
$ledger = new Ledger();
$seen = $rejected = $finished = 0;
foreach (['paid', 'shipped', 'viewed'] as $name) {
    $dispatcher->listen($name, function (Event $event) use (&$seen) {
        $seen += strlen($event->name);
    });
    $dispatcher->listen($name, $ledger);
}
$dispatcher->listen('paid', [$ledger, 'onPaid']);

$middleware = [
    function (Event $event, Closure $next) {
        if ($event->amount % 23 === 0) {
            throw new ValidationError("Bad amount {$event->amount}", 422);
        }
        return $next($event);
    },
    fn(Event $event, Closure $next) => $next($event->with('account', 'acct' . $event->amount % 50)),
];
for ($time = (int) ($argv[1] ?? 100) * 7000; $time > 0; $time--) {
    $handler = array_reduce(
        array_reverse($middleware),
        fn($next, $layer) => fn(Event $event) => $layer($event, $next),
        fn(Event $event) => $dispatcher->dispatch($event, $time)
    );
    try {
        $handler(new Event(name: ['paid', 'shipped', 'viewed'][$time % 3], data: ['amount' => $time % 1000]));
    } catch (ValidationError $error) {
        $rejected += $error->getCode() + strlen($error->getMessage());
    } finally {
        $finished++;
    }
}
echo Dispatcher::$calls, " $seen $rejected $finished ", array_sum($ledger->balances), "\n";
