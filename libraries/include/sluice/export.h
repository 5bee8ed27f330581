#ifndef SLUICE_EXPORT_H
#define SLUICE_EXPORT_H

/* Marks the public interface. The library hides every other symbol. */
#define SLUICE_API __attribute__((visibility("default")))

#endif
