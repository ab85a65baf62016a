<?php
// Which member a name means in each scope.

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ": ", str_replace(__DIR__ . "/", "", $error->getMessage()), "\n";
    }
}

class Account
{
    private string $secret = "account's";
    protected int $balance = 10;
    public private(set) array $log = [];
    public protected(set) static int $opened = 0;
    protected const LIMIT = 100;

    public function __construct()
    {
        static::$opened++;
        $this->log[] = "opened";
    }

    public function reveal(): string
    {
        return $this->secret . " " . $this->describe();
    }

    private function describe(): string
    {
        return "as an account";
    }
}

class Savings extends Account
{
    public string $secret = "savings'";

    public function describe(): string
    {
        return "as savings up to " . self::LIMIT;
    }

    public function richerThan(Account $other): bool
    {
        return $this->balance > $other->balance;
    }
}

$savings = new Savings;
echo $savings->reveal(), " / ", $savings->secret, " ", $savings->describe(), "\n";
var_dump($savings->richerThan(new Account), Account::$opened, $savings);
echo json_encode(array_keys((array) $savings)), "\n";
print_r(get_object_vars($savings));
print_r((fn() => get_object_vars($this))->bindTo($savings, Account::class)());
foreach ($savings as $name => $value) {
    echo $name, "\n";
}

attempt(fn() => $savings->balance);
attempt(fn() => (new Account)->secret);
attempt(fn() => (new Account)->describe());
attempt(fn() => $savings->log = []);
attempt(fn() => $savings->log[] = "forged");
attempt(fn() => Account::$opened = 9);
attempt(fn() => Account::$missing);
attempt(fn() => Account::LIMIT);
attempt(fn() => Account::reveal());
attempt(fn() => $savings->{"\0hidden"});
var_dump(isset($savings->balance), isset($savings->log), $savings->balance ?? "hidden");
