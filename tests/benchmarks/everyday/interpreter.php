<?php
// Exercises a tokenizer, a recursive parser and an evaluator, with enums, match and readonly classes.

enum Kind
{
    case Number;
    case Name;
    case Symbol;
    case End;
}

final readonly class Token
{
    public function __construct(public Kind $kind, public string $text, public int $offset = 0) {}
}

function tokenize(string $source): array
{
    $tokens = [];
    for ($at = 0, $length = strlen($source); $at < $length;) {
        $char = $source[$at];
        $start = $at++;
        if (ctype_space($char)) {
            continue;
        }
        if (ctype_digit($char)) {
            while ($at < $length && ctype_digit($source[$at])) {
                $at++;
            }
            $tokens[] = new Token(Kind::Number, substr($source, $start, $at - $start), $start);
        } elseif (ctype_alpha($char)) {
            $at += strspn($source, 'abcdefghijklmnopqrstuvwxyz_', $at);
            $tokens[] = new Token(Kind::Name, substr($source, $start, $at - $start), $start);
        } elseif (in_array($char, ['+', '-', '*', '%', '(', ')', ',', '=', ';'], true)) {
            $tokens[] = new Token(kind: Kind::Symbol, text: $char, offset: $start);
        }
    }
    $tokens[] = new Token(Kind::End, '');
    return $tokens;
}

class Parser
{
    private const PRECEDENCE = ['+' => 1, '-' => 1, '*' => 2, '%' => 2];
    private int $position = 0;

    public function __construct(private array $tokens) {}

    public function program(): array
    {
        $statements = [];
        while ($this->peek()->kind !== Kind::End) {
            $name = $this->next()->text;
            $this->accept('=');
            $statements[] = ['type' => 'assign', 'name' => $name, 'value' => $this->expression(1)];
            $this->accept(';');
        }
        return $statements;
    }

    private function peek(): Token
    {
        return $this->tokens[$this->position];
    }

    private function next(): Token
    {
        return $this->tokens[$this->position++];
    }

    private function accept(string $text): bool
    {
        return $this->peek()->text === $text && $this->next();
    }

    private function expression(int $least): array
    {
        $left = $this->primary();
        while (($level = self::PRECEDENCE[$this->peek()->text] ?? 0) >= $least) {
            $operator = $this->next()->text;
            $left = ['type' => 'binary', 'operator' => $operator, 'left' => $left, 'right' => $this->expression($level + 1)];
        }
        return $left;
    }

    private function primary(): array
    {
        $token = $this->next();
        if ($token->kind === Kind::Number) {
            return ['type' => 'number', 'value' => (int) $token->text];
        }
        if ($token->kind === Kind::Symbol) {
            $inner = $this->expression(1);
            $this->accept(')');
            return $inner;
        }
        if (!$this->accept('(')) {
            return ['type' => 'variable', 'name' => $token->text];
        }
        $arguments = [];
        do {
            $arguments[] = $this->expression(1);
        } while ($this->accept(','));
        $this->accept(')');
        return ['type' => 'call', 'name' => $token->text, 'arguments' => $arguments];
    }
}

function evaluate(array $node, array &$variables): int
{
    switch ($node['type']) {
        case 'number':
            return $node['value'];
        case 'variable':
            return $variables[$node['name']] ?? 1;
        case 'assign':
            return $variables[$node['name']] = evaluate($node['value'], $variables) % 10007;
        case 'call':
            $values = [];
            foreach ($node['arguments'] as $argument) {
                $values[] = evaluate($argument, $variables);
            }
            return $node['name'](...$values);
    }
    $left = evaluate($node['left'], $variables);
    $right = evaluate($node['right'], $variables);
    return match ($node['operator']) {
        '+' => $left + $right,
        '-' => $left - $right,
        '*' => $left * $right,
        '%' => $left % ($right ?: 1),
    };
}

$source = '';
$names = ['width', 'height', 'depth', 'total', 'rate'];
for ($i = 0; $i < 400; $i++) {
    [$a, $b, $c] = [$names[$i % 5], $names[$i * 3 % 5], $names[($i + 2) % 5]];
    $source .= "$a = ($b + $i) * max($c, 17, $a % 31) - abs($b - 4 * ($c + 250)) % 89;\n";
}
$variables = [];
for ($round = (int) ($argv[1] ?? 100); $round > 0; $round--) {
    $program = (new Parser(tokenize($source)))->program();
    for ($run = 0; $run < 4; $run++) {
        foreach ($program as $statement) {
            evaluate($statement, $variables);
        }
    }
}
echo json_encode($variables), "\n";
