<?php
// A class for each way in which unserialize() builds an object.

enum Suit: string
{
    case Hearts = 'H';
    const Wild = self::Hearts;
}

class Plain
{
    public $open;
    protected ?int $guarded = null;
    private array $hidden = [];
    public int|string $typed = 0;
    public readonly float $fixed;
    public string $hooked = '' {
        set => strtolower($value);
    }
}

class Sleeper extends Plain
{
    public function __sleep(): array
    {
        return ['open', 'guarded'];
    }

    public function __wakeup(): void
    {
        $this->open = $this->guarded === 1 ? throw new Exception('woken') : null;
    }

    public function __destruct()
    {
        $this->open = null;
    }
}

class Modern
{
    public function __construct(public array $data = [])
    {
    }

    public function __serialize(): array
    {
        return $this->data;
    }

    public function __unserialize(array $data): void
    {
        $this->data = $data;
    }
}

class Custom implements Serializable
{
    public function __construct(public mixed $data = null)
    {
    }

    public function serialize(): string
    {
        return serialize($this->data);
    }

    public function unserialize(string $text): void
    {
        $this->data = unserialize($text);
    }
}
