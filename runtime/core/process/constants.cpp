// Defines and finds global constants. A built-in one joins the table when it is first read.
#include "runtime/core/process/constants.h"

#include "runtime/abi/builtin_record.h"
#include "runtime/abi/declaration_text.h"
#include "runtime/abi/entry/process.h"
#include "runtime/core/calls/attributes.h"
#include "runtime/core/objects/class.h"
#include "runtime/core/objects/names.h"
#include "runtime/core/process/errors.h"
#include "runtime/core/process/lasting.h"
#include "runtime/core/process/program.h"
#include "runtime/core/values/string.h"

#include <algorithm>
#include <optional>
#include <span>

namespace howdah::runtime {
namespace {

constinit Lasting<std::vector<GlobalConstant*>> definedConstants;

constinit NameTable<GlobalConstant> constantsByKey;

/// A namespace matches in any case, and so do `true`, `false` and `null`.
std::string constantKey(std::string_view name) {
    const bool isKeyword =
        sameName(name, "true") || sameName(name, "false") || sameName(name, "null");
    std::string key(name);
    for (char& byte : std::span(key).first(isKeyword ? key.size() : name.rfind('\\') + 1)) {
        byte = foldCase(byte);
    }
    return key;
}

GlobalConstant* addConstant(std::string_view key, GlobalConstant constant) {
    auto* added = new GlobalConstant(std::move(constant));
    constantsByKey.set(internString(key), added);
    return added;
}

std::optional<GlobalConstant> computeBuiltinConstant(const std::string& key) {
    if (key == "true" || key == "false" || key == "null") {
        return GlobalConstant{key, key == "null" ? nullValue() : boolValue(key == "true")};
    }
    const std::span records(hw_constants_by_name.entries, hw_constants_by_name.size);
    const auto found = std::ranges::lower_bound(
        records, key, {}, [](const auto& record) { return std::string_view(record.name); });
    if (found == records.end() || found->name != key) {
        return std::nullopt;
    }
    if (found->value == nullptr) {
        return GlobalConstant{key, found->compute()};
    }
    const abi::Constant parsed = abi::parseConstant(found->value).value.value_or(abi::Constant());
    return GlobalConstant{key, evaluateConstant(parsed, nullptr), found->deprecation};
}

GlobalConstant* lookUpConstant(std::string_view name) {
    if (GlobalConstant* exact = constantsByKey.find(name)) {
        return exact;
    }
    const std::string key = constantKey(name);
    if (GlobalConstant* folded = constantsByKey.find(key)) {
        return folded;
    }
    std::optional<GlobalConstant> builtin = computeBuiltinConstant(key);
    return builtin ? addConstant(key, std::move(*builtin)) : nullptr;
}

/// Says whether there was anything to report.
bool reportIfDeprecated(GlobalConstant& constant) {
    if (constant.deprecation != nullptr) {
        deprecate("Constant ", constant.name, " is deprecated ", constant.deprecation);
    } else if (constant.deprecatedBy != nullptr && !std::exchange(constant.isBeingReported, true)) {
        // The attribute's message may name the constant itself.
        const Deferred done([&constant] { constant.isBeingReported = false; });
        reportDeprecated("Constant " + constant.name, *constant.deprecatedBy, nullptr, false);
    }
    return constant.deprecation != nullptr || constant.deprecatedBy != nullptr;
}

Value readConstant(std::string_view name, bool triesGlobal, abi::SiteCache& site) {
    GlobalConstant* constant = lookUpConstant(name);
    if (constant == nullptr && triesGlobal) {
        constant = lookUpConstant(name.substr(name.rfind('\\') + 1));
    }
    if (constant == nullptr) {
        throwError("Undefined constant \"", name, '"');
    }
    if (!reportIfDeprecated(*constant)) {
        site.key = constant;
        site.data = reinterpret_cast<uintptr_t>(&constant->value);
    }
    return retain(constant->value);
}

} // namespace

const Value* findConstant(std::string_view name, bool quiet) {
    GlobalConstant* constant = lookUpConstant(name);
    if (constant != nullptr && !quiet) {
        reportIfDeprecated(*constant);
    }
    return constant != nullptr ? &constant->value : nullptr;
}

GlobalConstant* defineConstant(std::string_view name, Value value) {
    ValueHandle held = adopt(value);
    const std::string key = constantKey(name);
    if (name == "__COMPILER_HALT_OFFSET__" || lookUpConstant(name) != nullptr) {
        warn("Constant ", name.find('\\') != std::string_view::npos ? key : name,
             " already defined, this will be an error in PHP 9");
        return nullptr;
    }
    return definedConstants->emplace_back(addConstant(key, {std::string(name), held.take()}));
}

const std::vector<GlobalConstant*>& userConstants() {
    return *definedConstants;
}

void releaseConstants() {
    for (GlobalConstant* constant : constantsByKey) {
        replace(constant->value, nullValue());
    }
}

extern "C" {

Value hw_constant(String* name, int64_t triesGlobal, abi::SiteCache* site) {
    if (site->key != nullptr) {
        return retain(static_cast<GlobalConstant*>(site->key)->value);
    }
    return guard([=] { return readConstant(view(name), triesGlobal != 0, *site); });
}

void hw_declare_constant(Value value, String* name) {
    guard([=] {
        GlobalConstant* constant = defineConstant(view(name), value);
        const auto& declared = programDeclaration().constants;
        const auto found = std::ranges::find(declared, view(name), &abi::ConstantDeclaration::name);
        if (constant != nullptr && found != declared.end()) {
            constant->deprecatedBy = findAttribute(found->attributes, "Deprecated");
        }
    });
}
}

} // namespace howdah::runtime
