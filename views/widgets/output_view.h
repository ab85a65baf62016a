// What a program printed, always as plain text.
#pragma once

#include "views/widgets/code_view.h"

namespace howdah::views {

class OutputView : public CodeView {
    Q_OBJECT

public:
    explicit OutputView(Theme& theme);

    void clearOutput();
    /// Follows the end, unless the user has scrolled away from it.
    void appendOutput(std::string_view output, Theme::Color color);
    /// Adds a remark of Howdah's own on a line of its own.
    void appendRemark(const QString& sentence);

private:
    void appendStyled(std::string_view text, uint8_t style);

    size_t lastLineLength = 0;
};

} // namespace howdah::views
