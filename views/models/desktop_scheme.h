// Whether the desktop is light or dark, which Qt 6.4 does not say.
#pragma once

#include <QDBusVariant>
#include <QObject>

namespace howdah::views {

/// Asks the XDG desktop portal. Without one, it goes by the palette that the program started with.
class DesktopScheme : public QObject {
    Q_OBJECT

public:
    explicit DesktopScheme(QObject* parent);

    bool isDark() const { return dark; }

Q_SIGNALS:
    void changed();

private Q_SLOTS:
    void noteSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    bool dark;
};

} // namespace howdah::views
