// Function bodies with their parameters and captures, and the making of closures.
#include "compiler/lower/constructs.h"
#include "compiler/lower/paths.h"
#include "runtime/abi/generator_marks.h"

namespace howdah::lower {

namespace {

At closingBrace(const syntax::Function& function) {
    const syntax::Span span = function.span;
    return {{span.file, function.hasShortBody ? span.end : span.end - 1, span.end},
            function.endLine};
}

void declareParameters(FunctionLowering& lowering, const syntax::Function& function) {
    lowering.source = &function;
    int32_t slot = 0;
    for (const syntax::Parameter* parameter : function.parameters) {
        const VariableId variable = lowering.variable(parameter->name);
        if (!parameter->variadic) {
            lowering.function()[variable].parameter = slot++;
        }
    }
}

void fillDefault(FunctionLowering& lowering, const syntax::Parameter& parameter) {
    const VariableId variable = lowering.variable(parameter.name);
    const BlockId missing = lowering.block("default");
    const BlockId done = lowering.block("default.done");
    lowering.branch(At(parameter),
                    lowering.emit(At(parameter), Op::ParameterMissing, {}, {.variable = variable}),
                    missing, done);
    lowering.start(missing);
    const ValueId value = lowerConstantExpression(lowering, *parameter.defaultValue);
    lowering.emit(At(parameter), Op::Bind, {value},
                  {.variable = variable, .type = ir::types::undefined});
    lowering.enter(At(parameter), done);
}

void collectRest(FunctionLowering& lowering, const syntax::Parameter& parameter) {
    lowering.emit(At(parameter), Op::Bind, {lowering.emit(At(parameter), Op::ParameterRest)},
                  {.variable = lowering.variable(parameter.name), .type = ir::types::undefined});
}

void promote(FunctionLowering& lowering, const syntax::Parameter& parameter) {
    const At at(parameter);
    const VariableId variable = lowering.variable(parameter.name);
    const ValueId object = lowerThis(lowering, at, false);
    const Op source = parameter.byReference ? Op::MakeReference : Op::LoadQuiet;
    const ValueId value = lowering.emit(at, source, {}, {.variable = variable});
    lowering.emit(at, parameter.byReference ? Op::PropertyBind : Op::PropertySet,
                  {object, lowering.string(parameter.name), value},
                  {.reason = "old value of the property"});
}

void receiveArguments(FunctionLowering& lowering, const syntax::Function& function) {
    for (const syntax::Parameter* parameter : function.parameters) {
        if (!parameter->variadic) {
            if (parameter->defaultValue) {
                fillDefault(lowering, *parameter);
            }
            lowering.emit(At(*parameter), Op::ParameterCheck, {},
                          {.variable = lowering.variable(parameter->name)});
        } else if (!function.isGenerator || parameter->type) {
            // A generator's body collects them again, but a wrong type must fail at the call.
            collectRest(lowering, *parameter);
        }
    }
    for (const syntax::Parameter* parameter : function.parameters) {
        if (parameter->isPromoted()) {
            promote(lowering, *parameter);
        }
    }
}

void bindCaptures(FunctionLowering& lowering, const syntax::Function& function) {
    const bool isArrow = function.functionKind == syntax::FunctionKind::Arrow;
    const ir::Type byValue = isArrow ? ir::types::stored : ir::types::mixed;
    int64_t position = 0;
    for (const syntax::Capture* capture : function.captures) {
        const At at(*capture);
        const ir::Type type = capture->byReference ? ir::types::reference : byValue;
        const ValueId value =
            lowering.emit(at, Op::Capture, {}, {.number = position++, .type = type});
        lowering.emit(at, Op::Bind, {value},
                      {.variable = lowering.variable(capture->name), .type = ir::types::undefined});
    }
}

void lowerBody(FunctionLowering& lowering, const syntax::Function& function) {
    bindCaptures(lowering, function);
    lowerStatements(lowering, function.body->statements);
    const At end = closingBrace(function);
    if (lowering.isOpen()) {
        lowerReturn(lowering, end, nullptr);
    }
    lowering.complete(end);
}

uint32_t lowerGeneratorBody(ProgramLowering& program, const syntax::Function& function,
                            uint32_t stub, Surroundings surroundings) {
    abi::FunctionDeclaration declaration = program.module.program.functions[stub];
    declaration.kind = abi::FunctionDeclaration::Kind::GeneratorBody;
    declaration.returnType = {};
    declaration.attributes = {};
    const uint32_t index =
        program.addFunction(std::move(declaration), program.module.functions[stub].symbol + ".body",
                            function.span, surroundings);
    FunctionLowering lowering(program, index, stub, surroundings);
    declareParameters(lowering, function);
    if (!function.parameters.empty() && function.parameters.back()->variadic) {
        collectRest(lowering, *function.parameters.back());
    }
    lowerBody(lowering, function);
    if (lowering.exposesScope()) {
        lowering.declaration().attributes.push_back(
            {.name = std::string(abi::unwindsWhenAbandoned)});
    }
    program.module.program.functions[index].statics = lowering.declaration().statics;
    return index;
}

ValueId lowerCapture(FunctionLowering& lowering, const syntax::Capture& capture, bool isImplicit) {
    const At at(capture);
    const ir::Attributes variable{.variable = lowering.variable(capture.name)};
    if (isImplicit) {
        return lowering.dereference(at, lowering.emit(at, Op::Peek, {}, variable));
    }
    return lowering.emit(at, capture.byReference ? Op::MakeReference : Op::Load, {}, variable);
}

} // namespace

void lowerFunction(ProgramLowering& program, const syntax::Function& function, uint32_t index,
                   Surroundings surroundings) {
    FunctionLowering lowering(program, index, index, surroundings);
    declareParameters(lowering, function);
    receiveArguments(lowering, function);
    if (!function.isGenerator) {
        lowerBody(lowering, function);
        return;
    }
    const At at(function.nameSpan, function.line);
    const uint32_t body = lowerGeneratorBody(program, function, index, surroundings);
    lowering.returnValue(at, lowering.emit(at, Op::GeneratorNew, {}, {.function = body}));
    lowering.complete(at);
}

void lowerInitializer(ProgramLowering& program, const syntax::Expression& expression,
                      uint32_t index, Surroundings surroundings) {
    FunctionLowering lowering(program, index, index, surroundings);
    lowering.returnValue(expression, lowerConstantExpression(lowering, expression));
    lowering.complete(expression);
}

ValueId lowerClosure(FunctionLowering& lowering, const syntax::Closure& closure) {
    const syntax::Function& function = *closure.function;
    ValueList captured;
    captured.reserve(function.captures.size());
    for (const syntax::Capture* capture : function.captures) {
        captured.push_back(
            lowerCapture(lowering, *capture, function.functionKind == syntax::FunctionKind::Arrow));
    }
    return lowering.emit(
        At(closure), Op::ClosureNew, std::move(captured),
        {.function = lowering.program.functionIndex(function, lowering.surroundings)});
}

} // namespace howdah::lower
