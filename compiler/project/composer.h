// Composer's autoloading rules, read from a project's composer.json and its vendor folder.
#pragma once

#include "compiler/project/inclusion.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace howdah::project {

class ComposerRules {
public:
    using Paths = std::vector<std::filesystem::path>;

    /// Adds the rules behind `vendor/autoload.php`. The result names a damaged file, or is empty.
    std::string addVendorFolder(const std::filesystem::path& vendor);

    /// The files that are always loaded, and all of the project's own classes.
    const Paths& requiredFiles() const { return required; }

    /// The files that the rules were read from.
    const FileTexts& manifests() const { return manifestTexts; }

    /// Where the class might be. For a namespace with a final backslash, each file in it.
    Paths candidatesFor(const std::string& className) const;

    /// One `autoload` section. `isOwn` tells the project's from a dependency's.
    struct Section {
        std::filesystem::path root;
        bool isOwn = false;
        std::vector<std::pair<std::string, std::string>> psr4;
        std::vector<std::pair<std::string, std::string>> psr0;
        std::vector<std::string> classmap;
        std::vector<std::string> files;
    };

private:
    std::optional<std::string> readManifest(const std::filesystem::path& path);
    void add(const Section& section);
    void indexClasses(const std::filesystem::path& file);

    FileTexts manifestTexts;
    Paths required;
    std::multimap<std::string, std::filesystem::path> psr4;
    std::multimap<std::string, std::filesystem::path> psr0;
    std::multimap<std::string, std::filesystem::path> classmap; ///< By lower-case short name.
};

} // namespace howdah::project
