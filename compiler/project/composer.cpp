// Reads Composer's manifests and maps class names to files.
#include "compiler/project/composer.h"

#include "compiler/project/files.h"
#include "compiler/syntax/characters.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

namespace howdah::project {

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// Composer takes one string or a list of them.
std::vector<std::string> stringsOf(const json& value) {
    return value.is_string() ? std::vector{value.get<std::string>()}
                             : value.get<std::vector<std::string>>();
}

std::vector<std::pair<std::string, std::string>> prefixesOf(const json& rules) {
    std::vector<std::pair<std::string, std::string>> prefixes;
    for (const auto& rule : rules.items()) {
        for (std::string& folder : stringsOf(rule.value())) {
            prefixes.emplace_back(rule.key(), std::move(folder));
        }
    }
    return prefixes;
}

ComposerRules::Section sectionOf(const json& package, const char* key, fs::path root, bool isOwn) {
    const json rules = package.value(key, json::object());
    if (!rules.is_object()) {
        return {};
    }
    return {.root = std::move(root),
            .isOwn = isOwn,
            .psr4 = prefixesOf(rules.value("psr-4", json::object())),
            .psr0 = prefixesOf(rules.value("psr-0", json::object())),
            .classmap = stringsOf(rules.value("classmap", json::array())),
            .files = stringsOf(rules.value("files", json::array()))};
}

/// The project's manifest, which may lie further up when `vendor-dir` is set.
fs::path ownManifest(const fs::path& vendor) {
    std::error_code error;
    for (fs::path folder = vendor.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (fs::exists(folder / "composer.json", error)) {
            return folder / "composer.json";
        }
    }
    return {};
}

std::vector<fs::path> dependencyManifests(const fs::path& vendor) {
    std::vector<fs::path> manifests;
    std::error_code error;
    for (const fs::path& maker : fs::directory_iterator(vendor, error)) {
        for (const fs::path& package : fs::directory_iterator(maker, error)) {
            manifests.push_back(package / "composer.json");
        }
    }
    std::ranges::sort(manifests);
    return manifests;
}

std::string replaced(std::string text, std::string_view letters) {
    std::ranges::replace_if(
        text, [&](char letter) { return letters.find(letter) != letters.npos; }, '/');
    return text;
}

} // namespace

std::string ComposerRules::addVendorFolder(const fs::path& vendor) {
    classmap.emplace("installedversions", vendor / "composer/InstalledVersions.php");
    fs::path reading = ownManifest(vendor);
    try {
        if (const std::optional<std::string> text = readManifest(reading)) {
            const json package = json::parse(*text);
            add(sectionOf(package, "autoload", reading.parent_path(), true));
            add(sectionOf(package, "autoload-dev", reading.parent_path(), false));
        }
        reading = vendor / "composer/installed.json";
        if (const std::optional<std::string> text = readManifest(reading)) {
            const json installed = json::parse(*text);
            for (const json& package :
                 installed.is_object() ? installed.at("packages") : installed) {
                const std::string usual = "../" + package.value("name", "");
                add(sectionOf(package, "autoload",
                              vendor / "composer" / package.value("install-path", usual), false));
            }
            return {};
        }
        for (const fs::path& manifest : dependencyManifests(vendor)) {
            reading = manifest;
            if (const std::optional<std::string> text = readManifest(manifest)) {
                add(sectionOf(json::parse(*text), "autoload", manifest.parent_path(), false));
            }
        }
    } catch (const json::exception& error) {
        return "Cannot read the autoloading rules in " + reading.string() + ": " + error.what();
    }
    return {};
}

std::optional<std::string> ComposerRules::readManifest(const fs::path& path) {
    std::optional<std::string> text = readFile(path);
    if (text) {
        manifestTexts[path.string()] = *text;
    }
    return text;
}

void ComposerRules::add(const Section& section) {
    const auto requireIfOwn = [&](const fs::path& folder) {
        // A rule for the project's root would take in the vendor folder too.
        std::error_code error;
        if (section.isOwn && !fs::equivalent(folder, section.root, error)) {
            std::ranges::copy(phpFilesBelow(folder), std::back_inserter(required));
        }
    };
    for (const auto& [prefix, folder] : section.psr4) {
        requireIfOwn(psr4.emplace(prefix, section.root / folder)->second);
    }
    for (const auto& [prefix, folder] : section.psr0) {
        requireIfOwn(psr0.emplace(prefix, section.root / folder)->second);
    }
    for (const std::string& entry : section.classmap) {
        requireIfOwn(section.root / entry);
        for (const fs::path& file : phpFilesBelow(section.root / entry)) {
            indexClasses(file);
        }
    }
    for (const std::string& file : section.files) {
        required.push_back(section.root / file);
    }
}

void ComposerRules::indexClasses(const fs::path& file) {
    // Words in comments match too, which at worst compiles in a file too many.
    std::istringstream words(syntax::lowerCase(readFile(file).value_or("")));
    std::string previous;
    for (std::string word; words >> word; previous = word) {
        if (previous == "class" || previous == "interface" || previous == "trait" ||
            previous == "enum") {
            classmap.emplace(word.substr(0, word.find_first_of("{:")), file);
        }
    }
}

ComposerRules::Paths ComposerRules::candidatesFor(const std::string& className) const {
    Paths candidates;
    const bool isNamespace = className.ends_with('\\');
    for (const auto& [prefix, folder] : psr4) {
        if (!className.starts_with(prefix)) {
            continue;
        }
        const std::string rest = replaced(className.substr(prefix.size()), "\\");
        if (!isNamespace) {
            candidates.push_back(folder / (rest + ".php"));
        } else {
            std::ranges::copy(phpFilesBelow(folder / rest), std::back_inserter(candidates));
        }
    }
    const size_t shortName = className.rfind('\\') + 1;
    for (const auto& [prefix, folder] : psr0) {
        if (className.starts_with(prefix)) {
            candidates.push_back(folder / (replaced(className.substr(0, shortName), "\\") +
                                           replaced(className.substr(shortName), "_") + ".php"));
        }
    }
    auto [entry, end] = classmap.equal_range(syntax::lowerCase(className.substr(shortName)));
    for (; entry != end; ++entry) {
        candidates.push_back(entry->second);
    }
    return candidates;
}

} // namespace howdah::project
