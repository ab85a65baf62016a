// Draws check boxes and the icons of messages, pads buttons, and turns off Fusion's embossing.
#include "views/widgets/workbench_style.h"

#include "views/widgets/icons.h"

#include <QApplication>
#include <QPainter>
#include <QStyleOption>

namespace howdah::views {

void paintCheckBox(QPainter& painter, QRect box, bool isChecked) {
    const QPalette palette = QApplication::palette();
    const QRectF outline = QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette.color(isChecked ? QPalette::Highlight : QPalette::PlaceholderText));
    painter.setBrush(palette.color(isChecked ? QPalette::Highlight : QPalette::Base));
    painter.drawRoundedRect(outline, 2.5, 2.5);
    if (isChecked) {
        painter.setPen(QPen(palette.color(QPalette::HighlightedText), 1.6));
        painter.drawPolyline(
            QPolygonF({{-3.2, 0.2}, {-0.8, 2.6}, {3.4, -2.4}}).translated(outline.center()));
    }
    painter.restore();
}

WorkbenchStyle::WorkbenchStyle() : QProxyStyle("Fusion") {}

int WorkbenchStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                              QStyleHintReturn* result) const {
    switch (hint) {
    case SH_EtchDisabledText:
    case SH_ComboBox_Popup: // It would cover the box, and has no frame.
    case SH_DialogButtonBox_ButtonsHaveIcons:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

void WorkbenchStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option,
                                   QPainter* painter, const QWidget* widget) const {
    if (element == PE_IndicatorCheckBox) {
        paintCheckBox(*painter, option->rect, option->state.testFlag(State_On));
    } else {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

QSize WorkbenchStyle::sizeFromContents(ContentsType type, const QStyleOption* option,
                                       const QSize& contents, const QWidget* widget) const {
    const QSize padding(type == CT_PushButton ? 14 : 0, 0);
    return QProxyStyle::sizeFromContents(type, option, contents + padding, widget);
}

QIcon WorkbenchStyle::standardIcon(StandardPixmap icon, const QStyleOption* option,
                                   const QWidget* widget) const {
    switch (icon) {
    case SP_MessageBoxQuestion:
        return fixedIcon("question");
    case SP_MessageBoxWarning:
        return fixedIcon("warning");
    default:
        return QProxyStyle::standardIcon(icon, option, widget);
    }
}

} // namespace howdah::views
