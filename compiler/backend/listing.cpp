// Reads LLVM's IR and assembly a line at a time, and leaves out what only carries instruction ids.
#include "compiler/backend/listing_reader.h"

#include <charconv>

namespace howdah::backend {
namespace {

using Kind = CodeLine::Kind;
constexpr size_t notFound = std::string_view::npos;

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

std::string_view trimmed(std::string_view text) {
    const size_t first = text.find_first_not_of(" \t");
    if (first == notFound) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trimmed(text.substr(word.size()));
    return word;
}

uint32_t leadingNumber(std::string_view text) {
    uint32_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// What the two readers share: the lines so far, and where in the program they are.
class ListingWriter {
public:
    explicit ListingWriter(const ListingSource& source) : source(source) {}

    void beginFunction(std::string_view symbol, std::string text) {
        addBlank();
        function = source.symbols.functionNamed(symbol);
        instruction = 0;
        add(Kind::FunctionBegin, std::move(text));
    }

    void add(Kind kind, std::string text) {
        listing.lines.push_back(
            {kind, std::move(text), function, kind == Kind::Instruction ? instruction : 0});
    }

    void setDebugLine(std::string_view digits) {
        const uint32_t line = leadingNumber(digits);
        instruction = line < source.lineIds.size() ? source.lineIds[line] : 0;
    }

    void addBlank() {
        if (!listing.lines.empty() && !listing.lines.back().text.empty()) {
            add(Kind::Other, "");
        }
    }

    Listing listing;
    uint32_t function = abi::noFunction;

private:
    const ListingSource& source;
    ir::InstructionId instruction = 0;
};

/// Metadata is attached last, and no instruction holds a string.
std::string withoutMetadata(std::string_view line) {
    return std::string(line.substr(0, line.find(", !")));
}

/// Whether the line only declares what another module of the program defines.
bool declaresOwnSymbol(std::string_view line) {
    if (line.starts_with("declare ")) {
        return line.substr(line.find('@') + 1).starts_with(Symbols::functionPrefix);
    }
    return !line.starts_with("@hw_") && line.substr(line.find(" = ")).starts_with(" = external ");
}

void readLlvmLine(std::string_view line, const CodeOptions& options, ListingWriter& writer) {
    if (line.starts_with(llvmLineMarker)) {
        writer.setDebugLine(line.substr(llvmLineMarker.size()));
    } else if (line.starts_with("define ")) {
        const size_t name = line.find('@') + 1;
        const std::string_view header = line.substr(0, line.rfind(')') + 1);
        writer.beginFunction(line.substr(name, line.find('(', name) - name),
                             std::string(header) + " {");
    } else if (line == "}") {
        writer.add(Kind::Other, "}");
        writer.function = abi::noFunction;
    } else if (line.empty()) {
        writer.addBlank();
    } else if (line.starts_with(' ')) {
        writer.add(Kind::Instruction, withoutMetadata(line));
    } else if (line.starts_with('@') || line.starts_with("declare ")) {
        if (!declaresOwnSymbol(line) && (options.showDirectives || !line.starts_with("@program"))) {
            // Each module numbers its groups of attributes in its own way.
            writer.add(
                Kind::Directive,
                std::string(line.substr(0, line.starts_with('@') ? notFound : line.rfind(" #"))));
        }
    } else if (std::string_view rest = line; takeWord(rest).ends_with(':')) {
        writer.add(Kind::Label, std::string(line.substr(0, line.find(':') + 1)));
    } else if (options.showDirectives && line.starts_with("target ")) {
        writer.add(Kind::Directive, std::string(line));
    }
}

class AssemblyReader {
public:
    explicit AssemblyReader(const ListingSource& source)
        : writer(source), showDirectives(source.options.showDirectives),
          isMac(source.options.target == Target::MacArm64),
          commentMark(source.options.target == Target::LinuxX64 ? "#"
                      : isMac                                   ? ";"
                                                                : "//") {}

    Listing read(std::string_view text) {
        while (!text.empty()) {
            readLine(trimmed(takeLine(text)));
        }
        return std::move(writer.listing);
    }

private:
    void readLine(std::string_view line) {
        if (line.starts_with(commentMark)) {
            if (line.ends_with("-- End function")) {
                writer.function = abi::noFunction;
            }
            return;
        }
        std::string_view rest = line;
        const std::string_view word = takeWord(rest);
        if (word.ends_with(':')) {
            readLabel(word.substr(0, word.size() - 1), rest);
        } else if (word.starts_with('.')) {
            readDirective(word, rest);
        } else if (!word.empty() && !inDebugSection) {
            add(Kind::Instruction, word, trimmed(rest.substr(0, rest.find(commentMark))));
        }
    }

    void readLabel(std::string_view label, std::string_view comment) {
        const std::string_view local = label.substr(isMac || !label.starts_with('.') ? 0 : 1);
        if (inDebugSection || local.starts_with("Ltmp") || local.starts_with("Lloh") ||
            local.starts_with("Lfunc_")) {
            return;
        }
        std::string text = std::string(label) + ":";
        const std::string_view symbol = label.substr(isMac ? 1 : 0);
        if (symbol.starts_with(Symbols::functionPrefix) || symbol == "main") {
            writer.beginFunction(symbol, std::move(text));
        } else if (local.starts_with("LBB")) {
            const size_t name = comment.find('%');
            if (name != notFound) {
                text +=
                    "  " + std::string(commentMark) + " " + std::string(comment.substr(name + 1));
            }
            writer.add(Kind::Label, std::move(text));
        } else if (showDirectives) {
            writer.add(Kind::Directive, std::move(text));
        }
    }

    void readDirective(std::string_view name, std::string_view arguments) {
        if (name == ".loc") {
            takeWord(arguments);
            writer.setDebugLine(arguments);
            return;
        }
        if (name == ".section" || name == ".text" || name == ".data" || name == ".bss") {
            inDebugSection = arguments.starts_with(".debug") || arguments.starts_with("__DWARF");
        }
        if (showDirectives && !inDebugSection && name != ".file" && name != ".loh") {
            add(Kind::Directive, name, arguments);
        }
    }

    void add(Kind kind, std::string_view word, std::string_view arguments) {
        constexpr size_t argumentColumn = 12;
        std::string text = "    " + std::string(word);
        if (!arguments.empty()) {
            text.resize(std::max(text.size() + 1, argumentColumn), ' ');
            text += arguments;
        }
        writer.add(kind, std::move(text));
    }

    ListingWriter writer;
    bool showDirectives;
    bool isMac;
    std::string_view commentMark;
    bool inDebugSection = false;
};

} // namespace

std::string Listing::text() const {
    std::string text;
    for (const CodeLine& line : lines) {
        text += line.text;
        text += '\n';
    }
    return text;
}

Listing readLlvmListing(const ListingSource& source) {
    ListingWriter writer(source);
    for (std::string_view text = source.text; !text.empty();) {
        if (text.starts_with("define available_externally ")) {
            text.remove_prefix(text.find("\n}\n") + 2); // Its own module lists it.
        }
        readLlvmLine(takeLine(text), source.options, writer);
    }
    return std::move(writer.listing);
}

Listing readAssemblyListing(const ListingSource& source) {
    return AssemblyReader(source).read(source.text);
}

} // namespace howdah::backend
