// The rules for a function's parameters.
#include "compiler/sema/checks.h"
#include "compiler/sema/context.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostic.h"

#include <string>
#include <unordered_set>

namespace howdah::sema {
namespace {

void checkParameterName(Context& context, const Parameter& parameter,
                        std::unordered_set<std::string>& earlierNames) {
    if (isAutoGlobal(parameter.name)) {
        context.error(parameter, "Cannot re-assign auto-global variable {}", parameter.name);
    } else if (!earlierNames.insert(parameter.name).second) {
        context.error(parameter, "Redefinition of parameter ${}", parameter.name);
    } else if (parameter.name == "this") {
        context.error(parameter, "Cannot use $this as parameter");
    }
}

// Returns whether a default of null made the type nullable.
bool analyzeParameterType(Context& context, Parameter& parameter) {
    Type* type = parameter.type;
    if (type == nullptr) {
        return false;
    }
    analyzeType(context, type);
    const bool becomesNullable = parameter.defaultValue != nullptr && !parameter.isPromoted() &&
                                 constantType(*parameter.defaultValue) == BuiltinTypes::null &&
                                 (type->builtins & (BuiltinTypes::null | BuiltinTypes::mixed)) == 0;
    if (becomesNullable) {
        context.warn(PhpLevel::Deprecated, parameter,
                     "{}(): Implicitly marking parameter ${} as nullable is deprecated, the "
                     "explicit nullable type must be used instead",
                     beforeNul(context.functionScope->displayName), parameter.name);
    }
    if (type->builtins == BuiltinTypes::voidResult || type->builtins == BuiltinTypes::never) {
        context.error(parameter, "{} cannot be used as a parameter type", type->display);
    }
    if (becomesNullable) {
        addNull(*type);
    }
    if (!acceptsDefault(context, type, parameter.defaultValue)) {
        context.error(parameter, "Cannot use {} as default value for parameter ${} of type {}",
                      constantTypeName(constantType(*parameter.defaultValue)), parameter.name,
                      type->display);
    }
    return becomesNullable;
}

const Parameter* lastRequiredParameter(const Function& function) {
    const Parameter* last = nullptr;
    for (const Parameter* parameter : function.parameters) {
        if (parameter->defaultValue == nullptr && !parameter->variadic) {
            last = parameter;
        }
    }
    return last;
}

// `required` is the last required parameter, if it is still to come.
void analyzeDefault(Context& context, Parameter& parameter, const Parameter* required) {
    if (parameter.variadic && parameter.defaultValue != nullptr) {
        context.error(parameter, "Variadic parameter cannot have a default value");
    }
    analyzeConstantExpression(context, parameter, parameter.defaultValue, true);
    const bool becameNullable = analyzeParameterType(context, parameter);
    if (required == nullptr || parameter.defaultValue == nullptr) {
        return;
    }
    if (!becameNullable) {
        context.warn(PhpLevel::Deprecated, parameter,
                     "{}(): Optional parameter ${} declared before required parameter ${} is "
                     "implicitly treated as a required parameter",
                     beforeNul(context.functionScope->displayName), parameter.name, required->name);
    }
    parameter.defaultValue = nullptr;
}

} // namespace

void analyzeParameters(Context& context, Function& function) {
    const Parameter* required = lastRequiredParameter(function);
    std::unordered_set<std::string> names;
    bool followsVariadic = false;
    for (Parameter* parameter : function.parameters) {
        checkParameterName(context, *parameter, names);
        if (followsVariadic) {
            context.error(*parameter, "Only the last parameter can be variadic");
        }
        followsVariadic = parameter->variadic;
        if (parameter == required) {
            required = nullptr;
        }
        analyzeDefault(context, *parameter, required);
        analyzeAttributes(context, *parameter, AttributeTarget::Parameter);
        if (parameter->isPromoted()) {
            promoteParameter(context, function, *parameter);
        }
    }
}

} // namespace howdah::sema
