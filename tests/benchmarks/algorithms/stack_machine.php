<?php
// Exercises a bytecode interpreter that dispatches with switch and match.

final class Machine
{
    const PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, MULTIPLY = 4, REMAINDER = 5, LESS = 6, JUMP = 7, JUMP_UNLESS = 8, HALT = 9;

    private array $stack = [];
    private array $slots = [0, 0];

    private function push(int $value): void
    {
        $this->stack[] = $value;
    }

    private function pop(): int
    {
        return array_pop($this->stack);
    }

    public function run(array $code): int
    {
        $at = 0;
        while (true) {
            $op = $code[$at++];
            switch ($op) {
                case self::PUSH:
                    $this->push($code[$at++]);
                    break;
                case self::LOAD:
                    $this->push($this->slots[$code[$at++]]);
                    break;
                case self::STORE:
                    $this->slots[$code[$at++]] = $this->pop();
                    break;
                case self::JUMP:
                    $at = $code[$at];
                    break;
                case self::JUMP_UNLESS:
                    $at = $this->pop() ? $at + 1 : $code[$at];
                    break;
                case self::HALT:
                    return $this->slots[1];
                default:
                    $right = $this->pop();
                    $left = $this->pop();
                    $this->push(match ($op) {
                        self::ADD => $left + $right,
                        self::MULTIPLY => $left * $right,
                        self::REMAINDER => $left % $right,
                        self::LESS => (int) ($left < $right),
                    });
            }
        }
    }
}

function runTape(string $program): int
{
    $jumps = $open = [];
    for ($at = 0; $at < strlen($program); $at++) {
        if ($program[$at] == '[') {
            $open[] = $at;
        } elseif ($program[$at] == ']') {
            $jumps[$jumps[$at] = array_pop($open)] = $at;
        }
    }
    $tape = array_fill(0, 16, 0);
    $cell = $steps = 0;
    for ($at = 0, $end = strlen($program); $at < $end; $at++, $steps++) {
        switch ($program[$at]) {
            case '+': $tape[$cell] = ($tape[$cell] + 1) & 255; break;
            case '-': $tape[$cell] = ($tape[$cell] - 1) & 255; break;
            case '>': $cell++; break;
            case '<': $cell--; break;
            case '[': if ($tape[$cell] == 0) { $at = $jumps[$at]; } break;
            case ']': if ($tape[$cell] != 0) { $at = $jumps[$at]; } break;
        }
    }
    return $steps;
}

$limit = (int) ($argv[1] ?? 400000);
$code = [
    Machine::LOAD, 0, Machine::PUSH, $limit, Machine::LESS, Machine::JUMP_UNLESS, 29,
    Machine::LOAD, 1, Machine::PUSH, 31, Machine::MULTIPLY, Machine::LOAD, 0, Machine::ADD,
    Machine::PUSH, 1000003, Machine::REMAINDER, Machine::STORE, 1,
    Machine::LOAD, 0, Machine::PUSH, 1, Machine::ADD, Machine::STORE, 0, Machine::JUMP, 0,
    Machine::HALT,
];
echo 'hash: ', (new Machine())->run($code), "\n";
echo 'steps: ', runTape(str_repeat('+', 12) . '[>-[>-[>+>+<<-]<-]<-]'), "\n";
