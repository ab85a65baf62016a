// The pages of docs/, which are compiled in, in a window of their own.
#pragma once

class QWidget;

namespace howdah::views {

void showManual(QWidget& window);

} // namespace howdah::views
