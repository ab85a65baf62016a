// Shows why a command failed.
#include "views/window/commands.h"

#include <QMessageBox>

namespace howdah::views {

void complain(QWidget& window, const QString& sentence) {
    QMessageBox message(QMessageBox::Warning, QMessageBox::tr("Howdah"), sentence, QMessageBox::Ok,
                        &window);
    message.setTextFormat(Qt::PlainText);
    message.exec();
}

} // namespace howdah::views
