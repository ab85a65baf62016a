<?php
// Reflection of classes, members, functions, types and attributes.
namespace App;

use Attribute, ReflectionClass, ReflectionEnum, ReflectionFunction, ReflectionMethod, ReflectionObject, ReflectionProperty;

const LIMIT = 7;

#[Attribute(Attribute::TARGET_METHOD | Attribute::TARGET_PROPERTY)]
class Route
{
    public function __construct(public string $path, public array $methods = []) {}
}

interface Named { const KIND = 'named'; function name(): string; }
trait Greets { function greet() { return 'hi'; } }
enum Suit: string { case Hearts = 'h'; /** Black. */ case Spades = 's'; const WILD = self::Spades; }

abstract class Base implements Named
{
    protected const SIZE = 2;
    private int $hidden = 1;
    protected static array $seen = ['x'];
    public $loose;
    private function secret(int $by = self::SIZE * 2) { return $this->hidden * $by; }
    abstract protected function run(): ?static;
}

/** A user, as in `/* this`. */
#[Unknown(1, b: [LIMIT])]
final class User extends Base implements \Countable
{
    use Greets { greet as hello; }

    /** @var list<string> */
    #[Route('/tags')]
    public private(set) array $tags = [LIMIT];
    /* Plain. */
    private ?self $friend;

    public function __construct(public readonly int|string $id, Suit $suit = Suit::Hearts, $limit = LIMIT, &...$rest) {}
    #[Route('/name', methods: ['GET'])]
    /** After. */
    public function name(): string { return "user $this->id"; }
    public function count(): int { return 0; }
    /**
     * Runs.
     */
    protected function run((\Countable&Named)|null $both = null, iterable $items = [1], ?callable $then = null): static
    {
        return $this;
    }
    public static function make(mixed $id): self { return new static($id); }
}

function show(...$values): void
{
    echo json_encode($values, JSON_UNESCAPED_SLASHES), "\n";
}

function describeType(?\ReflectionType $type): mixed
{
    return match (true) {
        $type === null => null,
        $type instanceof \ReflectionNamedType => ["$type", $type->getName(), $type->allowsNull(), $type->isBuiltin()],
        default => [$type::class, "$type", array_map(describeType(...), $type->getTypes())],
    };
}

function describeAttributes($owner): array
{
    return array_map(fn ($each) => [$each->getName(), $each->getArguments(), $each->getTarget()], $owner->getAttributes());
}

foreach ([User::class, Base::class, Named::class, Greets::class] as $name) {
    $class = new ReflectionClass($name);
    show($class, $class->getShortName(), $class->getNamespaceName(), $class->getParentClass(), $class->isAbstract(),
        $class->isInstantiable(), $class->isCloneable(), $class->getModifiers(), $class->getInterfaceNames(),
        $class->getTraitAliases(), $class->getConstants(), $class->getDefaultProperties(), $class->getStaticProperties(),
        $class->getDocComment(), $class->getStartLine(), $class->getEndLine(), describeAttributes($class));
    foreach ($class->getProperties() as $property) {
        show($property, \Reflection::getModifierNames($property->getModifiers()), describeType($property->getType()),
            $property->hasDefaultValue(), $property->isPromoted(), $property->getDocComment(), describeAttributes($property));
    }
    foreach ($class->getMethods() as $method) {
        show($method, $method->getModifiers(), $method->getNumberOfRequiredParameters(), $method->hasPrototype(),
            describeType($method->getReturnType()), $method->getDocComment(), describeAttributes($method));
        foreach ($method->getParameters() as $parameter) {
            show($parameter, describeType($parameter->getType()), $parameter->isOptional(), $parameter->isPassedByReference(),
                $parameter->isPromoted(), $parameter->allowsNull(),
                $parameter->isDefaultValueAvailable() ? [$parameter->getDefaultValue(), $parameter->getDefaultValueConstantName()] : null);
        }
    }
}

$class = new ReflectionClass(User::class);
$user = $class->newInstanceArgs(['id' => str_repeat('7', 3)]);
$hidden = new ReflectionProperty(Base::class, 'hidden');
$hidden->setValue($user, '21');
$secret = new ReflectionMethod(Base::class, 'secret');
show($hidden->getValue($user), $secret->invoke($user), $secret->getClosure($user)(by: 2), $class->getMethod('make')->invoke(null, 5));
$blank = $class->newInstanceWithoutConstructor();
$id = $class->getProperty('id');
show($id->isInitialized($blank), $id->setValue($blank, 3), $blank->name());
$class->setStaticPropertyValue('seen', [$user->name()]);
show($class->getProperty('seen')->getValue(), $class->getMethod('name')->getAttributes(Route::class)[0]->newInstance());
show(new ReflectionObject((object) ['a' => 1])->getProperties(), $class->getMethods(ReflectionMethod::IS_STATIC));

$enum = new ReflectionEnum(Suit::class);
show($enum->getCases(), "{$enum->getBackingType()}", $enum->getCase('Spades')->getBackingValue(),
    $enum->getCase('Spades')->getDocComment(), $enum->getConstants(), $enum->getReflectionConstant('WILD')->isEnumCase());
$closure = new ReflectionFunction(function (int $a) use ($name) { static $calls = 0; return $a + ++$calls; });
show($closure->invoke(1), $closure->getStaticVariables(), $closure->isAnonymous(), $closure->getClosureThis());
$bound = new ReflectionFunction($user->name(...));
show($bound->name, $bound->getClosureScopeClass(), $bound->getClosureThis() === $user, new ReflectionFunction('strpos')->getParameters());

foreach ([
    fn () => new ReflectionClass('Missing'), fn () => $class->getMethod('fly'), fn () => $class->getProperty('hidden'),
    fn () => $secret->invoke(new \stdClass), fn () => $id->setValue($user, 1), fn () => $hidden->setValue($user, []),
    fn () => new ReflectionClass(Base::class)->newInstance(), fn () => $class->getAttributes()[0]->newInstance(),
    fn () => $class->implementsInterface(Base::class), fn () => $enum->getCase('WILD'),
] as $action) {
    try {
        $action();
    } catch (\Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
