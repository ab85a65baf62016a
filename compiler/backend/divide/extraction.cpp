// Clones functions into a new module, declaring there only what they name.
#include "compiler/backend/divide/extraction.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace howdah::backend {
namespace {

constexpr size_t usualModuleSize = 6'000; ///< In LLVM's instructions.

/// LLVM's CloneModule would visit every global of the source for each new module.
class Extract final : public llvm::ValueMaterializer {
public:
    explicit Extract(const llvm::Function& owner) : module("", owner.getContext()), owner(owner) {
        const llvm::Module& source = *owner.getParent();
        module.setTargetTriple(source.getTargetTriple());
        module.setDataLayout(source.getDataLayout());
        if (llvm::NamedMDNode* flags = source.getModuleFlagsMetadata()) {
            for (llvm::MDNode* flag : flags->operands()) {
                module.getOrInsertModuleFlagsMetadata()->addOperand(flag);
            }
        }
    }

    /// Brings along the copies that are there to be inlined.
    void add(llvm::Function* function) {
        copies[function] = declare(*function);
        waiting.push_back(function);
        while (!waiting.empty()) {
            clone(*waiting.pop_back_val());
        }
    }

    llvm::Value* materialize(llvm::Value* value) override {
        if (auto* function = llvm::dyn_cast<llvm::Function>(value)) {
            if (function->hasLocalLinkage() || function->hasAvailableExternallyLinkage()) {
                waiting.push_back(function);
            }
            return declare(*function);
        }
        auto* data = llvm::dyn_cast<llvm::GlobalVariable>(value);
        return data != nullptr ? declare(*data) : nullptr;
    }

    llvm::Module module;

private:
    llvm::Function* declare(const llvm::Function& function) {
        auto* copy = llvm::Function::Create(function.getFunctionType(), function.getLinkage(),
                                            function.getName(), module);
        copy->copyAttributesFrom(&function);
        return copy;
    }

    llvm::GlobalVariable* declare(llvm::GlobalVariable& data) {
        if (data.hasLocalLinkage()) {
            data.setName("data." + owner.getName() + "." + data.getName());
            data.setLinkage(llvm::GlobalValue::ExternalLinkage);
        }
        auto* copy =
            new llvm::GlobalVariable(module, data.getValueType(), data.isConstant(),
                                     llvm::GlobalValue::ExternalLinkage, nullptr, data.getName());
        copy->copyAttributesFrom(&data);
        return copy;
    }

    void clone(const llvm::Function& function) {
        auto* copy = llvm::cast<llvm::Function>(copies[&function]);
        for (const auto [argument, twin] : llvm::zip_equal(function.args(), copy->args())) {
            twin.setName(argument.getName());
            copies[&argument] = &twin;
        }
        llvm::SmallVector<llvm::ReturnInst*> returns;
        llvm::CloneFunctionInto(copy, &function, copies,
                                llvm::CloneFunctionChangeType::DifferentModule, returns, "",
                                nullptr, nullptr, this);
    }

    const llvm::Function& owner;
    llvm::ValueToValueMapTy copies;
    llvm::SmallVector<llvm::Function*> waiting;
};

/// Cloning adds a list of compile units, and LLVM's reader warns of one that is empty.
void dropEmptyDebugInfo(llvm::Module& module) {
    llvm::NamedMDNode* units = module.getNamedMetadata("llvm.dbg.cu");
    if (units != nullptr && units->getNumOperands() == 0) {
        units->eraseFromParent();
    }
}

} // namespace

void extractFunctions(llvm::Function& owner, const std::vector<llvm::Function*>& functions,
                      const std::function<void(const llvm::Module&)>& take) {
    for (auto next = functions.begin(); next != functions.end();) {
        Extract extract(owner);
        const auto first = next;
        for (size_t size = 0; next != functions.end() && size < usualModuleSize; ++next) {
            size += (*next)->getInstructionCount();
            extract.add(*next);
        }
        dropEmptyDebugInfo(extract.module);
        take(extract.module);
        std::for_each(first, next, [](llvm::Function* function) { function->deleteBody(); });
    }
}

} // namespace howdah::backend
