// Fusion, with the few parts redrawn that it gets wrong on a dark palette.
#pragma once

#include <QProxyStyle>

namespace howdah::views {

/// It takes its colours from the palette, and so serves every theme. What a style sheet can say is
/// in resources/themes/widgets.qss instead.
class WorkbenchStyle : public QProxyStyle {
public:
    WorkbenchStyle();

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override;
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override;
    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option,
                       const QWidget* widget) const override;
};

void paintCheckBox(QPainter& painter, QRect box, bool isChecked);

} // namespace howdah::views
