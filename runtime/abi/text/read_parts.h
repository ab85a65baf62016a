// Parses the parts that all declarations are made of.
#pragma once

#include "runtime/abi/declarations.h"
#include "runtime/abi/text/scanner.h"

#include <cstdint>
#include <vector>

namespace howdah::abi::text {

Constant readConstant(Scanner& scanner);
TypeDeclaration readType(Scanner& scanner);

/// Each of these also reads nothing.
uint32_t readModifiers(Scanner& scanner);
std::vector<Attribute> readAttributes(Scanner& scanner);

/// Calls `readItem` for each item of a list with commas, and takes the closing bracket.
template <typename ReadItem>
void readList(Scanner& scanner, std::string_view closing, ReadItem readItem) {
    if (scanner.accept(closing)) {
        return;
    }
    do {
        readItem();
    } while (scanner.accept(","));
    scanner.expect(closing);
}

} // namespace howdah::abi::text
