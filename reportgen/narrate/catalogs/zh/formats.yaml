junit.built: 报告已生成。本次没有质量门禁检查，因此这项通过并不说明模型的好坏。
warning.pdf_markup: "PDF未能完全按要求生成。WeasyPrint提示：{cause}。请检查`output.logo`和`output.templates`。"
warning.no_pdf: 本机缺少Pango库，因此没有生成PDF。安装命令：{command}
